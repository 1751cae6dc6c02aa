import random

import pytest
from support import cases, stories

from seamline.linguistics import sieve
from seamline.linguistics.resolution import resolve_document
from seamline.linguistics.tokens import ROLES


def resolved(parser, sentences):
    return [
        resolved_sentence.text
        for resolved_sentence in resolve_document(parser.parse(sentences), sieve.resolve)
    ]


@pytest.mark.parametrize("case", cases("pronouns.jsonl"), ids=lambda case: case["sentences"][0])
def test_cases(parser, case):
    assert resolved(parser, case["sentences"]) == case["resolved"]
    assert resolved(parser, case["sentences"][::-1]) == case["resolved"][::-1]


@pytest.mark.parametrize(
    ("context", "sentence", "expected"),
    [
        ("The girls won.", "They're happy.", "The girls are happy."),
        ("The girls won.", "Their coach cried.", "The girls' coach cried."),
        ("Anna and Mary sang.", "They bowed.", "Anna and Mary bowed."),
        ("My sister moved.", "She'd found a job.", "My sister had found a job."),
        ("Tom smiled.", "He'd be told later.", "Tom would be told later."),
        ("Nancy called her mom.", "She was sick.", "Nancy was sick."),
        ("Ifeoma cooked rice.", "She was hungry.", "Ifeoma was hungry."),
        ("We flew to Lisbon.", "She was tired.", None),
        ("Tom smiled.", "She was tired.", None),
        ("Tom smiled.", "Tom thanked him.", None),
        ("Tom smiled.", "He met Tom.", None),
        ("Tom smiled.", "Tom took a coat with him.", "Tom took a coat with Tom."),
        ("Tom smiled.", "He hurt himself.", "Tom hurt himself."),
        ("Tom was a doctor.", "He was busy.", "Tom was busy."),
        ("Sam bought a kite.", "It was hard to choose.", None),
        ("Sam bought a kite.", "It was Monday.", None),
        ("Sam bought a kite.", "It started to snow.", None),
        ("Sam bought a kite.", "It seems that we won.", None),
        ("Sam bought a kite.", "It took two hours.", None),
        ("Sam bought a kite.", "We made it home.", None),
        ("Sam bought a kite.", "Its tail was long.", "The kite's tail was long."),
    ],
)
def test_kindred_cases(parser, context, sentence, expected):
    assert resolved(parser, [context, sentence])[1] == (expected or sentence)


def test_the_sieve_itself_is_blind_to_order(parser):
    """resolve_document sorts the sentences, which would hide a dependence on their order."""

    def links(sentences):
        links_by_place = sieve.resolve(parser.parse(sentences))
        return {
            (sentences[p.sentence], p.token): (m.phrase, m.entities)
            for p, m in links_by_place.items()
        }

    rng, total = random.Random(0), 0
    parser.fill(sentence for story in stories(150) for sentence in story)
    for story in stories(150):
        assert links(rng.sample(story, 5)) == links(story) == links(story[::-1])
        total += len(links(story))
    assert total > 200


def test_a_noun_takes_its_highest_role_and_a_pronoun_passes_its_own_on(parser):
    sentences = parser.parse(["Anna gave the dogs a bone in her garden.", "Rain soaked her."])
    first, second = (
        {
            noun: ROLES[role]
            for noun, role in zip(resolved_sentence.nouns, resolved_sentence.roles, strict=True)
        }
        for resolved_sentence in resolve_document(sentences, sieve.resolve)
    )
    assert first == {"anna": "subject", "dog": "object", "bone": "object", "garden": "other"}
    assert second == {"rain": "subject", "anna": "object"}


def test_the_nearest_antecedent_depends_on_the_order_that_it_is_shown(parser):
    story = parser.parse(["Anna sang.", "Mary danced.", "She smiled."])
    for order, expected in [([0, 1, 2], "Mary"), ([1, 0, 2], "Anna"), ([2, 0, 1], "She")]:
        assert (
            resolve_document(story, sieve.resolve_to_nearest, order)[2].text
            == f"{expected} smiled."
        )
