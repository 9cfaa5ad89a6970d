from .cards.card import Card as Card, card as card
from .coding.result import Coding as Coding
from .coding.starting import code as code
from .documents.file import emphasize_file as emphasize_file
from .emphasis.emphasizer import Emphasizer as Emphasizer, emphasize as emphasize
from .emphasis.result import Emphasis as Emphasis, Span as Span, Word as Word
from .errors import PhraselightError as PhraselightError, PhraselightWarning as PhraselightWarning
from .phrases.groups.grouper import Grouper as Grouper
from .phrases.groups.grouping import group as group
from .phrases.groups.groups import Groups as Groups
from .phrases.views.embed import embed as embed
from .phrases.views.imagine import Picture as Picture, imagine as imagine
from .speech.transcribing import transcribe as transcribe
from .transcripts.transcript import Transcript as Transcript
from .video.captioning import caption as caption
