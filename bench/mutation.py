"""Mutation testing: make one small mistake in the rules at a time, and see if a test fails.

    python -m bench.mutation ctov_tui/theater/rules --tests tests/theater --workers 2
    python -m bench.mutation ctov_tui/theater/rules --tests tests/theater --survivors

mutmut 3.10 would miss much of the rules: it leaves alone decorated functions (every property and
cached function here) and code outside functions (every rule constant and table). cosmic-ray starts
the test command afresh for each mutant, which is too slow for thousands of them.

Here the tests are collected once, and run once to record which of them reach each line. Each
mutant then gets a forked process, which swaps in the changed function and runs only the tests that
reach it, quickest first, until one fails. Code that runs on import cannot be swapped, and nor can a
function that loses its call of `super()`. For those the process imports the package again and runs
every test.
"""

import argparse
import gc
import importlib.machinery
import json
import os
import pickle
import resource
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType

import pytest

from bench.mutants import Mutant, mutants_of

ROOT = Path(__file__).resolve().parent.parent
# Golden playthroughs are recorded again whenever a rule changes, and fuzzers only look for crashes
# and illegal states. Neither says what a rule's right value is.
NOT_COUNTED = ("tests/golden/*", "*random_play*", "*random_keys*", "*fuzz*")
PYTEST_OPTIONS = ("-s", "--tb=no", "-p", "no:cacheprovider", "-p", "no:xdist", "-qq")
MEMORY_LIMIT = 3 * 2**30
KILLED, TIMED_OUT, SURVIVED, NOT_REACHED = "killed", "timed out", "survived", "not reached"
CAUGHT = (KILLED, TIMED_OUT)
EXIT_FAILED, EXIT_TOOL_ERROR = 1, 70

Line = tuple[str, int]


@contextmanager
def tracing(files: set[str]) -> Iterator[set[Line]]:
    """Collect the lines of `files` that run inside the block."""
    reached: set[Line] = set()

    def on_line(frame, event, arg):
        reached.add((frame.f_code.co_filename, frame.f_lineno))
        return on_line

    def on_call(frame, event, arg):
        return on_line if frame.f_code.co_filename in files else None

    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        yield reached
    finally:
        sys.settrace(None)
        threading.settrace(None)


def project_modules() -> list[str]:
    return [name for name in sys.modules if name.split(".")[0] in ("ctov_tui", "tests", "conftest")]


def clear_caches() -> None:
    """A cached result would hide the lines that computed it, and any mutant among them."""
    for name in project_modules():
        for value in vars(sys.modules[name]).values():
            if callable(value) and hasattr(value, "cache_clear"):
                value.cache_clear()


def run_test(item: pytest.Item, following: pytest.Item | None) -> None:
    item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)


class StopAtFailure:
    """A pytest plugin for a mutant's process, which ends at the first failure or overrun."""

    def __init__(self, seconds: dict[str, float]) -> None:
        self.seconds = seconds
        """The tests to run, in order, and the processor time that each took unmutated."""

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        by_id = {item.nodeid: item for item in session.items}
        items = [by_id[id] for id in self.seconds if id in by_id]
        for item, following in zip(items, [*items[1:], None], strict=False):
            # Processor time, so that a busy machine does not count as an endless loop.
            limit = 2 + 3 * self.seconds[item.nodeid]
            signal.setitimer(signal.ITIMER_PROF, limit)
            signal.alarm(round(60 + 10 * limit))
            run_test(item, following)
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo) -> None:
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(EXIT_FAILED)


class MutationRun:
    """A pytest plugin that replaces the ordinary test loop with one run for each mutant."""

    def __init__(self, mutants: list[Mutant], options: argparse.Namespace, scratch: Path) -> None:
        self.mutants, self.options, self.scratch = mutants, options, scratch
        self.files = {str(mutant.path) for mutant in mutants}
        self.results: dict[str, str] = {}
        self.seconds: dict[str, float] = {}
        self.tests_of_line: dict[Line, set[str]] = defaultdict(set)
        self.run_on_import: set[Line] = set()
        self.functions: dict[Line, list[FunctionType]] = defaultdict(list)

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return True if self.ignores(collection_path) else None

    def ignores(self, path: Path) -> bool:
        patterns = () if self.options.count_all else NOT_COUNTED
        return any(fnmatch(os.path.relpath(path, ROOT), pattern) for pattern in patterns)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Iterator[None]:
        with tracing(self.files) as self.run_on_import:
            return (yield)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed or not session.items:
            pytest.exit("the tests could not be collected; run pytest to see why", 2)
        self.record_coverage(session)
        clear_caches()
        for each in gc.get_objects():
            if type(each) is FunctionType and each.__code__.co_filename in self.files:
                self.functions[each.__code__.co_filename, each.__code__.co_firstlineno].append(each)
        gc.freeze()
        self.try_mutants(session)
        return True

    def fork(self, job: Callable[[], None]) -> int:
        """Start `job` in a silent process with a temporary folder of its own."""
        sys.stdout.flush()
        if pid := os.fork():
            return pid
        errors = os.fdopen(os.dup(2), "w")
        try:
            folder = self.scratch / str(os.getpid())
            folder.mkdir()
            os.environ["PYTEST_DEBUG_TEMPROOT"] = str(folder)
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            job()
            os._exit(0)
        except BaseException as error:
            print(f"{type(error).__name__}: {error}", file=errors, flush=True)
        finally:
            os._exit(EXIT_TOOL_ERROR)

    def record_coverage(self, session: pytest.Session) -> None:
        """Run every test unmutated, in a fork so that this process stays as it was imported."""
        record = self.scratch / "coverage.pickle"

        def job() -> None:
            items = [item for item in session.items if not self.ignores(item.path)]
            for item in items:
                clear_caches()
                started = time.process_time()
                with tracing(self.files) as reached:
                    # With no following test, shared fixtures are set up again for each one.
                    run_test(item, None)
                if session.testsfailed:
                    raise RuntimeError(f"{item.nodeid} fails with no mutation")
                self.seconds[item.nodeid] = time.process_time() - started
                for line in reached:
                    self.tests_of_line[line].add(item.nodeid)
            record.write_bytes(pickle.dumps((self.seconds, self.tests_of_line)))

        if os.waitpid(self.fork(job), 0)[1]:
            pytest.exit("the tests must pass before any mutant is tried", 2)
        self.seconds, self.tests_of_line = pickle.loads(record.read_bytes())

    def try_mutants(self, session: pytest.Session) -> None:
        waiting, running = self.mutants[::-1], {}
        while waiting or running:
            if waiting and len(running) < self.options.workers:
                mutant = waiting.pop()
                if self.tests_reaching(mutant) or self.needs_import(mutant):
                    running[self.fork(partial(self.try_mutant, session, mutant))] = mutant
                else:
                    self.note(mutant, NOT_REACHED)
                continue
            pid, status = os.wait()
            shutil.rmtree(self.scratch / str(pid), ignore_errors=True)
            mutant, code = running.pop(pid), os.waitstatus_to_exitcode(status)
            if code == EXIT_TOOL_ERROR:
                print(f"{describe(mutant)}  [could not be tried]")
            elif code in (-signal.SIGPROF, -signal.SIGALRM):
                self.note(mutant, TIMED_OUT)
            else:
                self.note(mutant, KILLED if code else SURVIVED)

    def note(self, mutant: Mutant, result: str) -> None:
        self.results[mutant.key] = result
        if result not in CAUGHT:
            print(f"{describe(mutant)}  [{result}]", flush=True)

    def tests_reaching(self, mutant: Mutant) -> set[str]:
        lines = ((str(mutant.path), number) for number in mutant.lines)
        return {test for line in lines for test in self.tests_of_line.get(line, ())}

    def needs_import(self, mutant: Mutant) -> bool:
        """Whether swapping a function is not enough to try this mutant."""
        if mutant.function is None:
            return True
        if any((str(mutant.path), number) in self.run_on_import for number in mutant.lines):
            return True
        # Its module is imported only once a test is running.
        return bool(self.tests_reaching(mutant)) and not self.live_functions(mutant)

    def live_functions(self, mutant: Mutant) -> list[FunctionType]:
        if mutant.function is None:
            return []
        first_line = min(each.lineno for each in (mutant.function, *mutant.function.decorator_list))
        found = self.functions.get((str(mutant.path), first_line), [])
        return [each for each in found if each.__code__.co_name == mutant.function.name]

    def quickest_first(self, tests: set[str]) -> dict[str, float]:
        return {id: self.seconds[id] for id in sorted(tests, key=self.seconds.__getitem__)}

    def try_mutant(self, session: pytest.Session, mutant: Mutant) -> None:
        """Runs in the mutant's own process, and returns only if every test passes."""
        module = mutant.compile()
        swaps = {each: same_function(module, each.__code__) for each in self.live_functions(mutant)}
        # A function's closure is fixed, and removing `super()` takes `__class__` out of it.
        swappable = all(new.co_freevars == old.__code__.co_freevars for old, new in swaps.items())
        if swaps and swappable:
            for function, code in swaps.items():
                function.__code__ = code
            plugin = StopAtFailure(self.quickest_first(self.tests_reaching(mutant)))
            session.config.pluginmanager.register(plugin)
            plugin.pytest_runtestloop(session)
        if not swappable or self.needs_import(mutant):
            self.import_again_and_test(module)

    def import_again_and_test(self, module: CodeType) -> None:
        loader = importlib.machinery.SourceFileLoader
        get_code = loader.get_code
        loader.get_code = lambda source, name: (
            module if source.path == module.co_filename else get_code(source, name)
        )
        for name in project_modules():
            del sys.modules[name]
        tests = self.quickest_first(set(self.seconds))
        files = sorted({str(ROOT / id.partition("::")[0]) for id in tests})
        signal.setitimer(signal.ITIMER_PROF, 30)
        if pytest.main([*PYTEST_OPTIONS, *files], [StopAtFailure(tests)]):
            os._exit(EXIT_FAILED)


def same_function(module: CodeType, old: CodeType) -> CodeType:
    """The code in `module` that stands where `old` did."""
    pending = [module]
    while pending:
        code = pending.pop()
        if (code.co_qualname, code.co_firstlineno) == (old.co_qualname, old.co_firstlineno):
            return code
        pending += [each for each in code.co_consts if isinstance(each, CodeType)]
    raise LookupError(f"{old.co_qualname} is not in the mutated module")


def describe(mutant: Mutant) -> str:
    return f"{mutant.path.relative_to(ROOT)}:{mutant.old.lineno}: {mutant.change}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m bench.mutation", description=__doc__.partition("\n")[0]
    )
    parser.add_argument("sources", nargs="+", type=Path, help="files or folders to mutate")
    parser.add_argument(
        "--tests", nargs="+", required=True, help="test files, folders or pytest ids"
    )
    parser.add_argument("--workers", type=int, default=1, help="mutants to try at once")
    parser.add_argument(
        "--results", type=Path, default=ROOT / ".mutation.json", help="where results are kept"
    )
    parser.add_argument(
        "--survivors", action="store_true", help="skip the mutants that an earlier run caught"
    )
    parser.add_argument(
        "--count-all", action="store_true", help="let golden playthroughs and fuzzers count too"
    )
    options = parser.parse_args()
    test_paths = (Path(each.partition("::")[0]) for each in options.tests)
    for path in (*options.sources, *test_paths):
        if not path.exists() or not path.resolve().is_relative_to(ROOT):
            parser.error(f"{path} is not a file or folder in {ROOT}")
    if options.workers < 1:
        parser.error("--workers must be at least 1")
    return options


def main() -> int:
    options = parse_arguments()
    # Without cached bytecode, each mutant that imports the package again would compile all of it.
    sys.dont_write_bytecode = False
    sources = (each.resolve() for each in options.sources)
    paths = {path for each in sources for path in (each.rglob("*.py") if each.is_dir() else [each])}
    mutants = [m for path in sorted(paths) for m in mutants_of(path, str(path.relative_to(ROOT)))]
    if not mutants:
        sys.exit("There is nothing to mutate in those sources.")
    earlier = json.loads(options.results.read_text()) if options.results.exists() else {}
    caught = {key: result for key, result in earlier.items() if result in CAUGHT}
    skipped = caught if options.survivors else {}
    to_try = [mutant for mutant in mutants if mutant.key not in skipped]
    print(f"Trying {len(to_try)} of {len(mutants)} mutants.", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        run = MutationRun(to_try, options, Path(scratch))
        status = pytest.main([*PYTEST_OPTIONS, *options.tests], [run])
    options.results.write_text(json.dumps(earlier | run.results, indent=0))

    results = skipped | run.results
    counts = Counter(results.get(mutant.key, "not tried") for mutant in mutants)
    score = sum(counts[result] for result in CAUGHT) / len(mutants)
    summary = ", ".join(f"{count} {result}" for result, count in counts.most_common())
    print(f"{len(mutants)} mutants: {summary}. Score {score:.1%}.")
    return status


if __name__ == "__main__":
    sys.exit(main())
