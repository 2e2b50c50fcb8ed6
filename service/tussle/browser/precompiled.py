"""What Python would compile anew at every start: regular expressions, and the functions that libraries generate.

The build starts the app once, in the same Pyodide, and records them. Each is found again by its whole source, and
anything else is compiled as usual. This uses private parts of `re`, which is safe because Pyodide's version is pinned.
"""

import builtins
import collections
import dataclasses
import marshal
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from tussle.browser.imports import HOME

FILE = f"{HOME}/precompiled.bin"

_sre, _compiler, _parser = map(import_module, ("_sre", "re._compiler", "re._parser"))
_compile_code, _compile_pattern = compile, _compiler.compile
_known: dict[tuple[Any, ...], Any] = {}


def use() -> None:
    _known.update(marshal.loads(Path(FILE).read_bytes()))
    _intercept(_code, _pattern)


def record() -> None:
    _intercept(_record_code, _record_pattern)


def recorded() -> bytes:
    return marshal.dumps(_known)


def _intercept(code: Callable[..., Any], pattern: Callable[..., Any]) -> None:
    vars(_compiler)["compile"] = pattern
    vars(builtins)["compile"] = code  # For SQLAlchemy.
    vars(dataclasses)["exec"] = lambda source, *names: exec(code(source, "<string>", "exec"), *names)
    vars(collections)["eval"] = lambda source, *names: eval(code(source, "<string>", "eval"), *names)


def _is_plain(arguments: tuple[Any, ...], options: dict[str, Any]) -> bool:
    """Whether a call of `compile` has only a source, a file's name and a mode."""
    return not options and all(type(each) is str for each in arguments)


def _code(*arguments: Any, **options: Any) -> Any:
    return (_is_plain(arguments, options) and _known.get(arguments)) or _compile_code(*arguments, **options)


def _record_code(*arguments: Any, **options: Any) -> Any:
    code = _compile_code(*arguments, **options)
    if _is_plain(arguments, options):
        _known[arguments] = code
    return code


def _pattern(source: Any, flags: int = 0) -> Any:
    known = _known.get((source, flags))
    return _sre.compile(source, *known) if known else _compile_pattern(source, flags)


def _record_pattern(source: Any, flags: int = 0) -> Any:
    pattern = _compile_pattern(source, flags)
    if type(source) not in (str, bytes):
        return pattern
    code = [int(each) for each in _compiler._code(_parser.parse(source, flags), flags)]
    numbers = {str(name): int(number) for name, number in pattern.groupindex.items()}
    names = {number: name for name, number in numbers.items()}
    in_order = tuple(names.get(number) for number in range(pattern.groups + 1))
    _known[source, int(flags)] = (pattern.flags, code, pattern.groups, numbers, in_order)
    assert _pattern(source, flags) == pattern  # Patterns are equal only if their compiled code is.
    return pattern
