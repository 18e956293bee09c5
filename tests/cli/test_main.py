"""What only a real process shows."""

import os
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-c", "from gistgraph.cli.main import main; main()"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def run(*arguments, **variables):
    return subprocess.run(
        [*COMMAND, *arguments], capture_output=True, input=b"", env=os.environ | variables, timeout=120
    )


def imported_by(*arguments):
    result = run(*arguments, PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0 and result.stdout
    return {line.rpartition("|")[2].strip() for line in result.stderr.decode().splitlines()}


@pytest.mark.parametrize("arguments", [[], ["--version"], ["summarize", "--help"]])
def test_help_imports_no_numerical_library(arguments):
    assert imported_by(*arguments) & {"typer", "numpy", "torch"} == {"typer"}


def test_plain_text_pays_for_no_other_format_and_never_for_torch(tmp_path):
    (tmp_path / "a.txt").write_text("The dam held.")
    slow = {"torch", "numba", "sklearn", "jinja2", "trafilatura", "pypdfium2", "docx", "markdown_it"}
    assert imported_by("summarize", str(tmp_path)) & {"nupunkt", *slow} == {"nupunkt"}


@pytest.mark.parametrize("arguments", [["--words", "0"], ["--wrods"], ["no\nsuch\x1b[31m"]])
def test_an_error_is_one_line_of_plain_text(arguments):
    result = run("summarize", *arguments)
    assert result.returncode and not result.stdout
    assert result.stderr.startswith(b"error: ") and result.stderr.decode()[:-1].isprintable()


def test_any_file_name_and_text_survive_an_ascii_locale(tmp_path):
    (tmp_path / os.fsdecode(b"\xff [a].txt")).write_text("The café is shut.", "utf-8")
    result = run("summarize", str(tmp_path), PYTHONIOENCODING="ascii")
    assert result.stdout.decode() == f"The café is shut. [1]\n\n[1] {tmp_path}/\\udcff [a].txt\n"


def test_a_closed_pipe_gives_no_traceback():
    with subprocess.Popen([*COMMAND, "summarize"], **PIPES) as process:
        process.stdout.close()
        process.stdin.write(b"The dam held.")
        process.stdin.close()
        assert process.stderr.read() == b""


def test_ctrl_c_gives_no_traceback(tmp_path):
    (tmp_path / "empty.txt").touch()
    # A test run in the background would pass on its indifference to the signal.
    listening = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); " + COMMAND[2]
    with subprocess.Popen([*COMMAND[:2], listening, "summarize", str(tmp_path), "-"], **PIPES) as process:
        assert b"empty" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
