"""Train the rule search: `python -m tools.train_search [LANGUAGE]`. It needs `.[train]`.

It learns from the rule cards and `data/search/questions`, where a file named after a board holds
questions about that board. With `--folds` it writes nothing, and prints
 how each file of questions fares when it is left out.
"""

import argparse
import gzip
import json
import tomllib
from collections import Counter
from difflib import get_close_matches

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import LinearSVC

from companion.board.loading import board_ids, load_board
from companion.learn.questions import Language
from companion.learn.rule_cards import rule_cards
from companion.learn.search import SCALE, UNRELATED, Classifier, best_classes, model_path
from companion.resources import DATA
from companion.wording.language import ENGLISH, speaking
from tests.games.positions import BOARD

QUESTIONS = DATA / "search" / "questions"
WEIGHTS_KEPT = 28_500  # the largest; this sets the size of the file
LEAST_SEEN, COMMON = 2, 30
STRICTNESS, FOR_ENGLISH = 4, 1  # the classifier's C; English has far more questions
TITLE_WEIGHT = 8
CAUTION = 2  # added to the score of "unrelated", in tenths


def read_questions(path):
    board = load_board(path.stem) if path.stem in board_ids() else BOARD
    labelled = tomllib.loads(path.read_text("utf-8")).items()
    return [
        (board, line, label) for label, lines in labelled for line in lines.splitlines() if line
    ]


def from_cards():
    """Yield each title and sentence once, with the first board that has it."""
    found = {}
    for board in [BOARD, *map(load_board, board_ids())]:
        for rule, card in rule_cards(board).items():
            found.setdefault((card.title, rule), (board, TITLE_WEIGHT))
            for sentence in f"{card.text} {card.ruling}".split(". "):
                found.setdefault((sentence, rule), (board, 1))
    for (text, rule), (board, times) in found.items():
        yield from [(board, text, rule.value)] * times


def fit(rows, labels, strictness):
    """Fit with every weight, and then again with only those that mattered most."""
    whole = LinearSVC(C=strictness, random_state=0).fit(rows, labels)
    worth = np.abs(whole.coef_) * np.asarray((rows > 0).sum(axis=0)) ** 0.25
    keep = worth >= np.sort(worth, axis=None)[-WEIGHTS_KEPT]
    coefficients, intercepts = np.zeros_like(whole.coef_), []
    for name, row, columns in zip(whole.classes_, coefficients, keep, strict=True):
        model = LinearSVC(C=strictness, random_state=0).fit(rows[:, columns], labels == name)
        row[columns] = model.coef_[0]
        intercepts.append(model.intercept_[0])
    return whole.classes_, coefficients, np.array(intercepts)


def train(language, examples):
    """Return the classifier's data."""
    read = [language.read(board, text).terms for board, text, _label in examples]
    seen = Counter(term for terms in read for term in set(terms))
    vocabulary = {term for term, times in seen.items() if times >= LEAST_SEEN}
    features = [language.features(terms, vocabulary) for terms in read]
    counter = CountVectorizer(analyzer=list, min_df=LEAST_SEEN)
    norms = np.sqrt([[len(each) or 1] for each in features])
    rows = counter.fit_transform(features).multiply(1 / norms).tocsr()
    labels = np.array([label for *_, label in examples])
    strictness = FOR_ENGLISH if language.code == ENGLISH else STRICTNESS
    classes, coefficients, intercepts = fit(rows, labels, strictness)
    kept = np.rint(SCALE * coefficients).astype(int)
    weights = {
        name: [int(n) for place in np.flatnonzero(column) for n in (place, column[place])]
        for name, column in zip(counter.get_feature_names_out(), kept.T, strict=True)
        if column.any() or name in vocabulary
    }
    biases = np.rint(SCALE * intercepts) + CAUTION * (classes == UNRELATED)
    words = Counter(word for _, text, _label in examples for word in language.words(text))
    common = [word for word, times in words.items() if times >= COMMON]
    by_stem = {language.stem(word): word for word, times in reversed(words.most_common())}
    # The questions have typos of their own, which must not pass for words.
    typos = [
        stem
        for stem, word in by_stem.items()
        if words[word] == 1 and stem not in vocabulary and get_close_matches(word, common, 1, 0.88)
    ]
    return {
        "classes": classes.tolist(),
        "biases": biases.astype(int).tolist(),
        "weights": weights,
        "words": sorted(word for stem, word in by_stem.items() if stem not in typos),
    }


def misses(language, data, examples):
    classifier = Classifier(language, **data)
    for board, text, label in examples:
        first = [*best_classes(classifier, classifier.read(board, text), board), UNRELATED][0]
        if first != label:
            yield text, label, first


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", default=ENGLISH)
    parser.add_argument("--folds", action="store_true")
    options = parser.parse_args()
    language, path = Language(options.language), model_path(options.language)
    paths = sorted((QUESTIONS / options.language).glob("*.toml"))
    files = {path.stem: read_questions(path) for path in paths}
    with speaking(options.language):
        cards = list(from_cards())

    def without(left_out):
        return train(language, [*cards, *(e for n in files if n != left_out for e in files[n])])

    if options.folds:
        for name, examples in files.items():
            missed = len(list(misses(language, without(name), examples)))
            print(f"{name}: {len(examples) - missed} of {len(examples)} first")
        return
    text = json.dumps(without(None), separators=(",", ":"))
    size = path.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{path.name}: {size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
