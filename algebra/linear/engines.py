"""Which elimination suits a matrix, and how large a matrix each accepts.

    integers       GF(2), with Python's integers as rows. It has no start-up cost.
    four-russians  GF(2), compiled. It takes half a second to load, and some seconds to compile the first time ever.
    howell         Z/k for any k, with numpy.
    galois         GF(p) for any prime. It is slower than the others at every size, so it runs only when asked for:
                   as the reference for them, and where an answer should rest on an outside library.

The choice depends on the shape and the modulus alone, so the same question always gets the same answer.
"""

from math import isqrt
from typing import Literal, get_args

from algebra.errors import InputError

Engine = Literal["integers", "four-russians", "howell", "galois"]

GALOIS_WORKER = "algebra.linear.fields"

LARGEST_MODULUS = 1 << 31  # so that a sum of two products fits in 64 bits
BINARY_SIDE = 20_000  # rows, and columns, for the two engines that pack bits
MODULAR_SIDE = 2_500  # rows, and columns, for the other two
KERNEL_ENTRIES = 20_000_000  # in all the generators of one kernel

_COMPILED_FROM = 3_000**3  # the work at which "integers" takes as long as loading numba


def choose_engine(height: int, width: int, modulus: int, wanted: Engine | None = None) -> Engine:
    """The wanted engine, or else the quickest from a fresh process. A matrix past its limit is refused."""
    require_modulus(modulus)
    if wanted is None:
        work = min(height, width) * max(height, width) ** 2
        wanted = "howell" if modulus != 2 else "integers" if work < _COMPILED_FROM else "four-russians"
    if wanted not in get_args(Engine):
        raise InputError(f"the engine must be one of {', '.join(get_args(Engine))}, and {wanted!r} is not")
    if packs_bits(wanted) and modulus != 2:
        raise InputError(f"the engine {wanted} works modulo 2 only, and the modulus is {modulus}")
    if wanted == "galois":
        require_prime(modulus)
    limit = BINARY_SIDE if packs_bits(wanted) else MODULAR_SIDE
    if max(height, width) > limit:
        raise InputError(
            f"a {height:,} by {width:,} matrix is too large: the limit for the engine {wanted} is {limit:,} a side"
        )
    return wanted


def packs_bits(engine: Engine) -> bool:
    return engine in ("integers", "four-russians")


def require_listable(generators: int, length: int) -> None:
    if generators * length > KERNEL_ENTRIES:
        raise InputError(
            f"a kernel with {generators:,} generators of {length:,} entries is too large to list: "
            f"the limit is {KERNEL_ENTRIES:,} entries in all"
        )


def require_modulus(modulus: int) -> None:
    if not isinstance(modulus, int) or not 2 <= modulus <= LARGEST_MODULUS:
        raise InputError(f"the modulus must be an integer from 2 to {LARGEST_MODULUS:,}")


def require_prime(modulus: int) -> None:
    """Refuse a prime power too: GF(4) exists, but it is not the integers modulo 4."""
    require_modulus(modulus)
    if any(modulus % divisor == 0 for divisor in range(2, isqrt(modulus) + 1)):
        raise InputError(f"the modulus must be prime here, and {modulus} is not")
