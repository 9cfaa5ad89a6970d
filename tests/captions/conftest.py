from tests.documents.conftest import mark as mark, model as model, scorer as scorer
