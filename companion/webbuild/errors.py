"""What stops a build."""


class BuildError(Exception):
    """The site cannot be built. The message is one line that names the cause."""


def last_line(output: str) -> str:
    """Return the line of a failed program's output that most likely names the cause."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    errors = [line for line in lines if "error" in line.partition(":")[0].lower()]
    return (errors or lines or ["it gave no reason"])[-1]
