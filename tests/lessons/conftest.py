from tool.conftest import command, invoke

__all__ = ["command", "invoke"]
