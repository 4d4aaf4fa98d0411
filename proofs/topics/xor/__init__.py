"""XOR, from Nishimura's course."""

from proofs.catalogue import Topic
from proofs.hooks import Late

TOPIC = Topic(
    "XOR",
    "Addition that forgets to carry.",
    emblem="M24 9a15 15 0 1 0 .01 0zM24 9v30M9 24h30",
    toy=Late("proofs.topics.xor.toy:build"),
)
