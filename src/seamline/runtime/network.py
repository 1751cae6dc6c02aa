"""HTTP requests that are retried when trying again can help."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import requests
import tenacity
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from seamline.errors import SeamlineError

log = logging.getLogger(__name__)

Result = TypeVar("Result")

ATTEMPTS = 4
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 600.0
SHORTEST_SECRET = 6  # characters; local servers are given keys such as "x"
NO_CREDIT = "insufficient_quota"  # comes with 429 too, and waiting does not fill an account
TIMEOUT_SECONDS = (15, 120)  # to connect; between bytes
_BROKEN_CONNECTION = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
)


class DownloadError(SeamlineError):
    """A download failed for good."""

    status: int | None = None  # HTTP's
    pause = 0.0  # seconds that the server asked for


class TransientError(DownloadError):
    """A failure that may pass."""


def get(url: str, parameters: dict[str, str] | None = None) -> requests.Response:
    """Return a streamed response with status 200, or raise DownloadError."""
    headers = {"User-Agent": "seamline"}
    response = requests.get(url, parameters, headers=headers, timeout=TIMEOUT_SECONDS, stream=True)
    if response.status_code == 200:
        return response
    with response:
        start = next(response.iter_content(4096), b"").decode(errors="replace")
    # arXiv explains a refusal in a feed.
    summary = re.search(r"<summary>([^<]{1,300})</summary>", start)
    raise _failure(response, f": {summary[1].strip()}" if summary else "")


def post(url: str, body: object, key: str) -> Any:
    """Send JSON, with `key` as a bearer token if there is one, and return the decoded answer."""

    def authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Set the key here, since an entry in .netrc would overwrite a plain header."""
        if key:
            request.headers["Authorization"] = f"Bearer {key}"
        return request

    response = requests.post(
        url, json=body, auth=authorise, timeout=TIMEOUT_SECONDS, allow_redirects=False
    )
    # Servers quote a wrong key back.
    detail = ": " + " ".join(without(key, response.text).split())[:300]
    if response.status_code != 200:
        failure = _failure(response, detail)
        raise DownloadError(str(failure)) if NO_CREDIT in response.text else failure
    try:
        return response.json()
    except ValueError:
        raise DownloadError(f"the answer is no JSON{detail}") from None


def without(key: str, text: str) -> str:
    """Return the text with the key hidden, unless the key is too short to be a secret."""
    return text.replace(key, "[the key]") if len(key) >= SHORTEST_SECRET else text


def may_pass(status: int) -> bool:
    """Say whether a request that got this HTTP status may succeed if it is tried again."""
    return status in (408, 409, 429) or 500 <= status < 600


def _failure(response: requests.Response, detail: str = "") -> DownloadError:
    """Return the error for a failed response: a TransientError if a retry may help."""
    cause = f"HTTP {response.status_code} {response.reason}{detail}"
    try:
        pause = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        pause = 0
    if pause > LONGEST_PAUSE_SECONDS:
        return DownloadError(f"{cause}; the server asks to come back in {pause:.0f} s")
    failure = TransientError(cause) if may_pass(response.status_code) else DownloadError(cause)
    failure.status = response.status_code
    failure.pause = pause
    return failure


def save(url: str, path: Path) -> None:
    """Download a URL to a file."""
    with get(url) as response, path.open("wb") as file:
        for chunk in response.iter_content(1 << 16):
            file.write(chunk)


def with_retries(attempt: Callable[[], Result], attempts: int = ATTEMPTS) -> Result:
    """Call `attempt` until it succeeds, with longer pauses after each passing failure."""
    backoff = tenacity.wait_exponential(multiplier=FIRST_PAUSE_SECONDS)

    def pause(state: tenacity.RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        return max(backoff(state), getattr(error, "pause", 0.0))

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type((TransientError, *_BROKEN_CONNECTION)),
        stop=tenacity.stop_after_attempt(attempts),
        wait=pause,
        before_sleep=tenacity.before_sleep_log(log, logging.INFO),
        reraise=True,
    )
    try:
        return retrying(attempt)
    except requests.RequestException as error:
        raise DownloadError(str(error)) from None
