from .cards.card import Card as Card, card as card
from .documents.file import emphasize_file as emphasize_file
from .emphasis.emphasizer import Emphasizer as Emphasizer, emphasize as emphasize
from .emphasis.result import Emphasis as Emphasis, Span as Span, Word as Word
from .errors import PhraselightError as PhraselightError, PhraselightWarning as PhraselightWarning
from .phrases.embedding import embed as embed
from .phrases.grouper import Grouper as Grouper
from .phrases.grouping import group as group
from .phrases.groups import Groups as Groups
from .phrases.imagining import Picture as Picture, imagine as imagine
from .video.captioning import caption as caption
