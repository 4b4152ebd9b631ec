import io
import json
import zipfile

import numpy as np
import pytest
from support import EN, ROOT, ZH, scores

import zhaiyao
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.methods.query.evidence.features import features
from zhaiyao.methods.query.evidence.model import read_model
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.file import FORMAT, Learned, Model, shipped

RELEASED = ROOT / "tests/data/released"
AS_RELEASED = json.loads((RELEASED / "scores.json").read_text())  # what 0.1.0 gave with each model
SHIPPED_LAYERS = shipped("auto").own_part("auto", "zh").layers("sentences", 2)


@pytest.mark.parametrize(("language", "text"), [("zh", ZH), ("en", EN)])
@pytest.mark.parametrize(("model", "method"), [("scratch", "auto"), ("scratch", "tfidf"), ("idf", "tfidf")])
def test_a_format_1_model_scores_as_it_did(model, method, language, text):
    summary = zhaiyao.summarize(text, method=method, model=RELEASED / f"{model}.model")
    expected = AS_RELEASED[f"{model} {method} {language}"]
    assert scores(summary) == pytest.approx(expected["scores"], abs=1e-5)
    assert [sentence.index for sentence in summary.sentences] == expected["chosen"]


def test_an_array_that_does_not_fit_its_type_is_damage():
    model = Model.build({}, {"idf/zh": Learned({"keys": np.array([np.nan])})})
    with pytest.raises(zhaiyao.ZhaiyaoError, match="damaged"):
        model.own_part("idf", "zh").array("keys", np.int64)


def rewritten(member, change, part="auto"):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(shipped(part).data)) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if member in name else source.read(name))
    return out.getvalue()


def with_array(member, array, part="auto"):
    np.save(out := io.BytesIO(), array, allow_pickle=True)
    return rewritten(member, lambda _: out.getvalue(), part)


def with_header(old, new):
    return rewritten("json", lambda header: header.replace(old.encode(), new.encode()))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: shipped("auto").data[:-500], "damaged"),
        (lambda: b"\x80\x04not a model", "damaged"),
        (lambda: with_array("lexicon", np.zeros(9)), "damaged"),
        (lambda: with_array("sentences", np.array([print])), "damaged"),
        (lambda: with_header('"unfit_score": 0.01', '"unfit_score": NaN'), "damaged"),
        (lambda: with_header('"unfit_score": 0.01', '"unfit_score": 1e300'), "damaged"),
        (lambda: with_array("zh/sentences/0", 1e30 * SHIPPED_LAYERS.hidden), "damaged"),
        (lambda: with_array("zh/sentences/1", 1e30 * SHIPPED_LAYERS.output), "damaged"),
        (lambda: with_header('"theta": ', '"a_later_constant": 1, "theta": '), "newer"),
        (lambda: with_header('"is_lead", ', ""), "damaged"),
        (lambda: with_header('"is_lead"', '"a_later_feature"'), "newer"),
        (lambda: with_header(f'"format": {FORMAT}', f'"format": {FORMAT + 1}'), "newer"),
    ],
)
def test_a_bad_model_is_refused(tmp_path, make, message):
    (tmp_path / "m").write_bytes(make())
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        zhaiyao.summarize(ZH, model=tmp_path / "m")


def evidence_model_with(name, shape, factor):
    array = shipped("evidence").own_part("evidence", "all").array(name, np.float32, shape)
    return Model(with_array(name, factor * array, "evidence"), "changed")


def test_a_recall_that_is_no_chance_is_damage():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="damaged"):
        zhaiyao.summarize(ZH, query="大桥有多长？", model=evidence_model_with("recalls", (-1,), -1))


def test_strong_expectations_of_an_answer_do_not_overflow():
    model = read_model(evidence_model_with("answers", (-1, -1), 1e3))
    sources = Sources(Batch([zhaiyao.Document(ZH)], Analyzer()))
    x, _ = features(sources, "大桥有多长？", model.known.vocabulary)
    assert np.isfinite(x).all()


def test_an_idf_that_would_overflow_is_refused():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="idf must map"):
        zhaiyao.keywords(ZH, idf={"大桥": 1e308})


def test_the_constants_are_the_files_own(tmp_path):
    (tmp_path / "m").write_bytes(with_header('"unfit_score": 0.01', '"unfit_score": 0.5'))
    changed, usual = (scores(zhaiyao.summarize(ZH, model=model))[0] for model in (tmp_path / "m", None))
    assert changed == pytest.approx(50 * usual, rel=1e-4)


def test_the_shipped_models_are_small():
    assert sum(path.stat().st_size for path in ROOT.glob("src/zhaiyao/data/models/*")) < 14_000_000
