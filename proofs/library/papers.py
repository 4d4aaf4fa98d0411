"""The five papers. Four are in Japanese only, so an English rendering follows each of those titles.

The library works from transcriptions that lack the figures. Where a printed statement fails, its entry says which
reading was tested.
"""

from proofs.claims.result import Source

NISHIMURA = Source(
    "Yasuzo Nishimura (西村保三)",
    "ハノイの塔とニムを題材にした授業実践 (Teaching with the Tower of Hanoi and Nim), 2014",
)
SHINODA = Source(
    "Masato Shinoda (篠田正人)",
    "ニムのいくつかの拡張ルールと最適戦略 (Some extended rules of Nim and their optimal strategies), 2025",
)
SATO_MAEYAMA = Source(
    "Sato and Maeyama (佐藤優, 前山和喜)",
    "一般化二人ライツアウトの完全解析と可視化の研究 "
    "(Complete analysis and visualisation of generalised two-player Lights Out)",
)
SAKODA_ONO = Source("Genki Sakoda and Hirotaka Ono", "On the Number of Guesses for Mastermind with One-Pin-Change")
TANAKA_TAKENAGA = Source(
    "Tanaka and Takenaga (田中天希, 武永康彦)", "三人一般化七並べの必勝性 (Winning in three-player generalised Sevens)"
)
