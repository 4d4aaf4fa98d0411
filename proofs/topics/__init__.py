"""A folder for each topic of the library. Its `__init__.py` declares a Topic, as proofs/catalogue.py describes."""

# In the book's order. A new topic needs its name here.
NAMES = (
    "binary",
    "xor",
    "hanoi",
    "nim",
    "scoring",
    "coin",
    "lightsout",
    "mastermind",
    "sevens",
    "boards",
)

# Three listings were released in other orders, and an exercise's number depends on one. New topics follow these.
RELEASED_ORDERS = {
    "commands": ("hanoi", "lightsout", "mastermind", "sevens", "scoring", "coin"),
    "games": ("nim", "hanoi", "scoring", "coin", "lightsout", "mastermind", "sevens"),
    "exercises": ("binary", "hanoi", "nim", "lightsout", "scoring", "coin", "mastermind", "sevens"),
}
