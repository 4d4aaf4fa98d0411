"""The 15-puzzle, amidakuji, the queens and tic-tac-toe, from Nishimura's course."""

from proofs.catalogue import Topic

TOPIC = Topic(
    "Tiles, ladders and queens",
    "Two tiles that no sliding can swap.",
    emblem="M9 9h30v20H29v10H9zM19 9v30M29 9v20M9 19h30M9 29h20",
    opening="fifteen",
    cost=5,
)
