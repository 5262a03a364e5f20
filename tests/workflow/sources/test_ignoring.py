import random
from pathlib import Path

from gector_d.workflow.sources.ignoring import Rules, covers, git_rules

PARTS = [
    *"a b Z 1 é . - ] ^ ! # : / / * * ? /**/ /** \\ \\* \\/ \\] [ [ [! [^ [a-Z] [A-z] []-b] [a-]".split(),
    *"[[:digit:]] [![:alpha:]] [[:punct:]-b] [[:nope:]] [[:a] [:upper:] [\\a-\\b] [a-b-Z] [é] [/]".split(),
    *["[--1]", " ", "\\ ", "\t", "\r", "\f"],
]
NAMES = [*"a b Z 1 é - ] [ ! # * \\ ab a.b ba1 aab".split(), " ", "a ", "a\t", "a\f"]


def test_any_pattern_is_read_as_git_reads_it(git, tree):
    """Each folder has patterns of its own, so that one call of git answers for them all."""
    rng, ignored, asked = random.Random(0), set(), []
    for number in range(400):
        lines = [
            rng.choice(["", "", "!", "/", "**/"]) + "".join(rng.choices(PARTS, k=rng.choice([1, 1, 2, 3, 4])))
            for _ in range(rng.randint(1, 4))
        ]
        tree({f"{number}/.gitignore": rng.choice(["\n", "\r\n"]).join(lines).replace("***", "*")})
        folder = Path(str(number)).resolve()
        rules = git_rules(folder)
        for name in [*NAMES, *("/".join(rng.choices(NAMES, k=rng.randint(2, 3))) for _ in range(10))]:
            asked.append(f"{number}/{name}")
            parts = [folder / each for each in (name, *Path(name).parents[:-1])]
            if any(rules[0].verdict(each, each != parts[0]) for each in parts):
                ignored.add(asked[-1])
    answer = git("check-ignore", "--stdin", "-z", stdin="\0".join(asked))
    assert ignored == set(answer.split("\0")[:-1])
    assert len(asked) / 20 < len(ignored) < len(asked) / 2


def test_many_stars_are_quick():
    assert not covers([Rules(Path.cwd(), ["*a" * 40 + "b"])], Path.cwd() / ("a" * 200))


def test_a_second_working_tree_shares_the_excludes(git, tree):
    git("-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "--allow-empty", "-m", "Start")
    git("worktree", "add", "second")
    tree({".git/info/exclude": "private.md"})
    second = Path("second").resolve()
    assert covers(git_rules(second), second / "private.md")
