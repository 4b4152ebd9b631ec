from support import ZH, invoke, write_corpus

import zhaiyao
from zhaiyao.files.corpora.records import Place, Record
from zhaiyao.models.file import shipped
from zhaiyao.training.trainer import compare_models


def test_the_library_and_the_command_write_the_same_model(tmp_path):
    write_corpus(tmp_path / "in.jsonl", 20)
    with (tmp_path / "in.jsonl").open("a") as file:
        file.write("{broken\n")
    done = zhaiyao.train(str(tmp_path / "in.jsonl"), str(tmp_path / "a.model"))
    assert (done.documents, done.examples, done.bad, done.scores) == (20, 0, 1, {})
    assert invoke("train", tmp_path / "in.jsonl", "-o", tmp_path / "b.model").returncode == 3
    assert (tmp_path / "a.model").read_bytes() == (tmp_path / "b.model").read_bytes()
    assert zhaiyao.summarize(ZH, method="tfidf", model=tmp_path / "a.model").text


def test_a_second_reference_with_no_words_does_not_stop_the_comparison():
    def scores_with(references):
        held = [Record(zhaiyao.Document(ZH, references=references), Place(""))]
        return compare_models(shipped("auto"), held)["lead"].to_dict()

    assert scores_with(["大桥通车", "……"]) == scores_with(["大桥通车"])
