"""Each kind of edit is one of LanguageTool's rules, in one of its usual categories."""

from typing import Any, NamedTuple

from gector_d.edits.kinds import Kind


class Category(NamedTuple):
    id: str
    name: str
    issue_type: str


class Rule(NamedTuple):
    id: str
    description: str
    category: Category

    def in_match(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "description": self.description,
            "issueType": self.category.issue_type,
            "category": {"id": self.category.id, "name": self.category.name},
        }

    def as_setting(self) -> dict[str, str]:
        return {
            "ruleId": self.id,
            "description": self.description,
            "categoryId": self.category.id,
            "categoryName": self.category.name,
            "locQualityIssueType": self.category.issue_type,
        }


_GRAMMAR = Category("GRAMMAR", "Grammar", "grammar")
_CATEGORIES = {
    Kind.PUNCTUATION: Category("PUNCTUATION", "Punctuation", "typographical"),
    Kind.SPELLING: Category("TYPOS", "Possible Typo", "misspelling"),
    Kind.CASE: Category("CASING", "Capitalization", "typographical"),
}
# LTeX offers "add to dictionary" only for a rule with this ending.
_NAMES = {Kind.SPELLING: "SPELLING_RULE"}

RULES = {
    kind: Rule(
        f"GECTOR_D_{_NAMES.get(kind, kind.name)}",
        kind.replace("-", " ").capitalize(),
        _CATEGORIES.get(kind, _GRAMMAR),
    )
    for kind in Kind
}
