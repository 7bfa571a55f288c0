"""A small vocabulary and sentences for it."""

from cloze_addon.exercises import ExampleSentence, KnowledgePoint

WORDS = [
    ("朋友", "péngyou", "friend"),
    ("学生", "xuésheng", "student"),
    ("老师", "lǎoshī", "teacher"),
    ("医生", "yīshēng", "doctor"),
    ("好", "hǎo", "good"),
    ("高兴", "gāoxìng", "happy"),
    ("快乐", "kuàilè", "happy; joyful"),
    ("冷", "lěng", "cold"),
    ("贵", "guì", "expensive"),
    ("茶", "chá", "tea"),
    ("米饭", "mǐfàn", "rice"),
    ("面包", "miànbāo", "bread"),
    ("苹果", "píngguǒ", "apple"),
    ("买", "mǎi", "to buy"),
    ("卖", "mài", "to sell"),
]
SENTENCES = [
    ("他是我的朋友。", "He is my friend."),
    ("老师很喜欢茶。", "The teacher really likes tea."),
    ("学生买了面包。", "The student bought bread."),
]
GERMAN = [
    ("die Ansage, -n", "announcement"),
    ("die Frage, -n", "question"),
    ("die Sprache, -n", "language"),
    ("die Karte, -n", "card"),
    ("die Adresse, -n", "address"),
    ("die Antwort, -en", "answer"),
    ("der Satz, -ä, e", "sentence"),
    ("der Brief, -e", "letter"),
    ("der Text, -e", "text"),
    ("der Gruß, -ü, e", "greeting"),
    ("der Film, -e", "film"),
    ("der Name, -n", "name"),
    ("kaufen", "to buy"),
    ("lernen", "to learn"),
    ("suchen", "to search"),
    ("spielen", "to play"),
    ("machen", "to make"),
    ("gehen", "to walk"),
    ("dürfen", "to be allowed"),
    ("aufstehen", "to get up"),
    ("ankommen", "to arrive"),
    ("mitbringen", "to bring along"),
    ("einsteigen", "to board"),
    ("best-", "best"),
    ("heute", "today"),
    ("billig", "cheap"),
]


def points(words=WORDS):
    """Each word is its own id."""
    return [KnowledgePoint(word, word, *rest) for word, *rest in words]


def sentences(pairs=SENTENCES):
    return [ExampleSentence(str(number), *pair) for number, pair in enumerate(pairs)]


def offered(exercise, option_type=None):
    """The ids of the wrong options in all of an exercise's sets."""
    return {
        option.knowledge_point_id
        for options in exercise.option_sets
        for option in options
        if option.type != "answer" and option_type in (None, option.type)
    }
