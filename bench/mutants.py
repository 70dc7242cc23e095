"""The small deliberate mistakes that `bench.mutation` makes in a source file."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType

OPERATORS = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.FloorDiv,),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
}
OPPOSITE_CALLS = {"min": "max", "max": "min", "any": "all", "all": "any"}
# Types, decorators and the ranges that a file may hold (attrs metadata) are not rules.
SKIPPED_FIELDS = ("annotation", "returns", "decorator_list", "bases")
SKIPPED_KEYWORDS = ("metadata",)


@dataclass
class Mutant:
    path: Path
    tree: ast.Module
    parent: ast.AST
    field: str
    old: ast.AST
    new: ast.AST
    function: ast.FunctionDef | None
    """The outermost function whose body holds it. None for code that runs on import."""
    lines: range
    """The lines of the statement that holds it, without any nested block."""
    key: str = ""
    """Identifies it from one run to the next, even if lines have moved."""

    @property
    def change(self) -> str:
        return f"{_first_line(self.old)}  ->  {_first_line(self.new)}"

    def compile(self) -> CodeType:
        """Change the tree, which all of a file's mutants share, so call it only after a fork."""
        held = getattr(self.parent, self.field)
        if isinstance(held, list):
            held[held.index(self.old)] = self.new
        else:
            setattr(self.parent, self.field, self.new)
        return compile(ast.fix_missing_locations(self.tree), str(self.path), "exec")


def mutants_of(path: Path, name: str) -> list[Mutant]:
    tree = ast.parse(path.read_text(encoding="utf-8"))

    def visit(parent: ast.AST, outer: ast.FunctionDef | None, lines: range) -> Iterator[Mutant]:
        for field, held in ast.iter_fields(parent):
            function = outer
            if outer is None and isinstance(parent, ast.FunctionDef) and field == "body":
                function = parent
            for node in held if isinstance(held, list) else [held]:
                if not isinstance(node, ast.AST) or _skipped(field, node):
                    continue
                own_lines = _own_lines(node) if isinstance(node, ast.stmt) else lines
                changes = list(_replacements(node, in_function=function is not None))
                if field in ("test", "ifs"):
                    changes += _forced_conditions(parent, node)
                for new in changes:
                    ast.copy_location(new, node)
                    yield Mutant(path, tree, parent, field, node, new, function, own_lines)
                yield from visit(node, function, own_lines)

    mutants, seen = list(visit(tree, None, range(0))), Counter[str]()
    for mutant in mutants:
        key = f"{name} {mutant.function.name if mutant.function else '-'}: {mutant.change}"
        seen[key] += 1
        mutant.key = f"{key} #{seen[key]}"
    return mutants


def _skipped(field: str, node: ast.AST) -> bool:
    return (
        field in SKIPPED_FIELDS
        or isinstance(node, ast.JoinedStr | ast.Assert)
        or (isinstance(node, ast.keyword) and node.arg in SKIPPED_KEYWORDS)
        or (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    )


def _own_lines(statement: ast.stmt) -> range:
    body = getattr(statement, "body", None)
    last = body[0].lineno - 1 if body else statement.end_lineno
    return range(statement.lineno, max(statement.lineno, last) + 1)


def _replacements(node: ast.AST, *, in_function: bool) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
            if value > 0:
                yield ast.Constant(value - 1)
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                for other in OPERATORS[type(op)]:
                    yield _with(node, "ops", [*ops[:index], other(), *ops[index + 1 :]])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            for other in OPERATORS.get(type(op), ()):
                yield _with(node, "op", other())
        case ast.BoolOp(op=op, values=values):
            yield _with(node, "op", ast.Or() if isinstance(op, ast.And) else ast.And())
            for dropped in values:
                rest = [each for each in values if each is not dropped]
                yield _with(node, "values", rest) if len(rest) > 1 else copy.copy(rest[0])
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield copy.copy(operand)
        case ast.Call(func=ast.Name(id=name)) if name in OPPOSITE_CALLS:
            yield _with(node, "func", ast.Name(OPPOSITE_CALLS[name], ast.Load()))
        case ast.Call(func=ast.Name(id="evolve"), keywords=keywords) if len(keywords) > 1:
            for dropped in keywords:
                yield _with(node, "keywords", [each for each in keywords if each is not dropped])
    if in_function and _changes_state(node):
        yield ast.Pass()


def _forced_conditions(parent: ast.AST, test: ast.AST) -> list[ast.AST]:
    if isinstance(test, ast.Constant):
        return []
    if isinstance(parent, ast.While):
        return [ast.Constant(False)]
    if isinstance(parent, ast.comprehension):
        return [ast.Constant(True)]
    return [ast.Constant(True), ast.Constant(False)]


def _changes_state(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Delete():
            return True
        case ast.Assign(value=ast.Call(func=ast.Name(id="evolve"))):
            return True
        case ast.Assign(targets=targets):
            return isinstance(targets[0], ast.Attribute | ast.Subscript)
    return False


def _with(node: ast.AST, field: str, value: object) -> ast.AST:
    changed = copy.copy(node)
    setattr(changed, field, value)
    return changed


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]
