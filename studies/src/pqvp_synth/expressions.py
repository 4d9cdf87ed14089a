"""The expressions of recipes, in the grammar of a technology file."""

import ast
import math
import operator
from collections.abc import Callable, Mapping

from pqvp_synth.errors import SynthesisError

Expression = str | int | float

_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_FUNCTIONS: dict[tuple[str, int], Callable[..., float]] = {
    ("log2", 1): math.log2,
    ("ceil", 1): math.ceil,
    ("min", 2): min,
    ("max", 2): max,
}


def evaluate(expression: Expression, names: Mapping[str, float]) -> float:
    def value(node: ast.expr) -> float:
        match node:
            case ast.Constant(int(number) | float(number)):
                return number
            case ast.Name(name) if name in names:
                return names[name]
            case ast.Name(name):
                raise ValueError(f"{name} is not among the settings")
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](value(left), value(right))
            case ast.Call(ast.Name(name), arguments, []) if (name, len(arguments)) in _FUNCTIONS:
                return _FUNCTIONS[name, len(arguments)](*map(value, arguments))
        raise ValueError("it may use only + - * /, log2(x), ceil(x), min(a, b) and max(a, b)")

    try:
        return value(ast.parse(str(expression).strip(), mode="eval").body)
    except SyntaxError:
        raise SynthesisError(f"{expression!r} is not an expression") from None
    except (ValueError, ArithmeticError) as error:
        raise SynthesisError(f"cannot work out {expression!r}: {error}") from None


def whole_number(expression: Expression, names: Mapping[str, float]) -> int:
    number = evaluate(expression, names)
    if not float(number).is_integer():
        raise SynthesisError(f"{expression!r} gives {number:g}, which is not a whole number")
    return int(number)
