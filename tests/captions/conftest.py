from tests.documents.conftest import mark as mark, model as model, scorer as scorer
from tests.transcripts.conftest import load as load
