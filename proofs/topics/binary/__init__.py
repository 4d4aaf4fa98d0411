"""Binary numbers, from Nishimura's course."""

from proofs.catalogue import Topic
from proofs.hooks import Late

TOPIC = Topic(
    "Binary numbers",
    "Five cards that read your birthday.",
    emblem="M9 8h20v28H9zM29 13h10v28H19v-5M16 19l3-3v12",
    toy=Late("proofs.topics.binary.toy:build"),
    exercises=Late("proofs.topics.binary.exercises:LESSONS"),
)
