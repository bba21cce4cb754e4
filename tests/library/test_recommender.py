import numpy as np
import pytest
from msgspec.structs import replace

from extraction.errors import PaiguError
from extraction.literature.exports import read_export
from extraction.literature.records import Paper
from extraction.records import FaultRecord, Location
from kb.library import Model
from kb.library.categories import Classifier, train_classifier
from kb.library.fusion.model import FusionModel
from kb.library.related import related_papers
from kb.library.requests import read_request
from kb.library.store import add_papers
from kb.library.words import content_words
from kb.vocabulary import Vocabulary


@pytest.mark.parametrize("categories", [True, False])
def test_each_paper_is_found_by_its_title_and_by_its_abstract(library, radar_papers, categories):
    add_papers(library.store, (paper if categories else replace(paper, category="") for paper in radar_papers))
    for paper in radar_papers:
        assert {library.recommend(text, 1)[0].paper.title for text in (paper.title, paper.abstract)} == {paper.title}


@pytest.mark.parametrize(
    ("text", "shared"),
    [("脈衝壓縮的紅燒肉", ("脈衝壓縮",)), ("Kalman filtering of soup", ("Kalman filtering",)), ("海杂波", ("海杂波",))],
)
def test_shared_terms_are_the_askers_own_words(library, radar_papers, text, shared):
    add_papers(library.store, radar_papers)
    assert library.recommend(text, 1)[0].shared == shared


@pytest.mark.parametrize("text", ["的", "？！", '" OR id:state', "红烧肉"])
def test_nothing_shared_finds_nothing(library, three_fields, text):
    add_papers(library.store, three_fields)
    library.encode()
    assert library.recommend(text, 10) == []


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("why motors overheat", "电机过热的原因与排查"),
        ("monopulse angle measurement", "单脉冲测角与角闪烁"),
        ("杂波中的恒虚警率检测", "Constant false alarm rate detection in clutter"),
    ],
)
def test_papers_in_the_other_language_are_listed(library, radar_papers, text, title):
    add_papers(library.store, radar_papers)
    assert title in [each.paper.title for each in library.worth_reading(text, 5)]
    assert library.worth_reading("medieval poetry", 5) == []


def test_pages_are_of_one_order(library, radar_papers):
    add_papers(library.store, radar_papers)
    assert library.worth_reading("雷达", 6) == library.worth_reading("雷达", 50)[:6]


def test_a_long_query_keeps_to_its_field_but_a_rare_term_is_found_anywhere(library, three_fields):
    stray = Paper(title="甲", abstract="激光，透镜，光纤，折射，蜂窝基站", category="网络")
    add_papers(library.store, [*three_fields, stray])
    library.encode()
    query = "激光，透镜，光纤，折射，光谱，衍射，偏振，薄膜，" + "，".join(f"w{number}" for number in range(30))
    assert {each.paper.category for each in library.recommend(query, 15)} == {"光学"}
    assert library.recommend("蜂窝基站", 1)[0].paper == stray


def test_categories_that_the_text_does_not_show_are_not_trusted(three_fields):
    arbitrary = [replace(paper, title="", category=str(at % 3)) for at, paper in enumerate(three_fields)]
    assert Classifier(train_classifier(arbitrary)).trust < 0.3
    assert Classifier(train_classifier(three_fields)).trust == 1


def test_the_fusion_model_answers_as_it_was_trained(library, three_fields):
    import torch

    from kb.library.fusion.network import Fusion
    from kb.library.fusion.training import inputs, train_fusion

    add_papers(library.store, three_fields)
    library.encode()
    with pytest.raises(PaiguError, match="library train"):
        library.recommend("激光", 5, Model.FUSION)
    train_fusion(three_fields, library.vectors_of).save(library.fusion_file, three_fields, library.vectors_of)
    later = Paper(title="后来", abstract="路由，协议，网关")
    add_papers(library.store, [later])
    first, *others = library.recommend(later.text, 10, Model.FUSION)
    assert first.paper == later
    assert {each.paper.category for each in others} == {"网络"}

    network, texts = Fusion().eval(), ["激光，路由，反馈，增益", "光纤"]
    with np.load(library.fusion_file) as saved:
        network.load_state_dict({name: torch.from_numpy(saved[name]) for name in network.state_dict()})
    model, encoded = FusionModel.load(library.fusion_file), library.encoders.encode(texts)
    with torch.no_grad():
        expected = torch.nn.functional.normalize(
            network(*inputs(model.features, list(map(content_words, texts)), encoded))
        )
    assert np.allclose(model.embed(texts, encoded), expected.numpy(), atol=1e-4)
    assert not np.allclose(model.embed(texts, encoded[::-1]), expected.numpy(), atol=1e-4)

    arrays = dict(np.load(library.fusion_file))
    np.savez(library.fusion_file, **arrays | {"encoder": "another"})
    with pytest.raises(PaiguError, match="another encoder"):
        FusionModel.load(library.fusion_file)
    del arrays["encoder"], arrays["centre"]  # as Paigu 0.1 saved it
    np.savez(library.fusion_file, **arrays | {"first.weight": arrays["first.weight"][:, : -encoded.shape[1]]})
    assert {each.paper.category for each in library.recommend("激光，透镜，光栅", 5, Model.FUSION)} == {"光学"}


def test_the_laplacian_term_is_the_spread_within_categories():
    import torch

    from kb.library.fusion.network import laplacian_term

    features = torch.tensor([[0.0, 0.0], [3.0, 4.0], [9.0, 9.0]])
    assert laplacian_term(features, torch.tensor([0, 0, 1])) == pytest.approx(25 / 3)


@pytest.mark.parametrize(
    ("title", "is_related"),
    [
        ("主轴过热的机理分析", True),
        ("主轴故障诊断方法", True),
        ("主轴的轻量化设计", False),
        ("主轴振动故障的诊断", False),
        ("过热蒸汽中的主轴涂层", False),
        ("变压器过热的机理分析", False),
        ("汽轮机主轴过热的机理分析", False),
    ],
)
def test_related_reading(library, title, is_related):
    add_papers(library.store, [Paper(title=title)])
    record = FaultRecord(name="主轴过热", location=Location(1, 1))
    assert bool(related_papers(library.index(), Vocabulary(), record, 2)) == is_related


@pytest.mark.parametrize(
    ("text", "subject", "place"),
    [
        ("推荐几篇关于脉冲压缩的文献", "脉冲压缩", None),
        ("有没有关于推荐系统的论文？", "推荐系统", None),
        ("再入飞行器方面的文章有哪些", "再入飞行器", None),
        ("any papers on the effects of rain on radar", "the effects of rain on radar", None),
        ("这个故障有相关文献吗", "", None),
        ("和第二篇类似的", "", 2),
        ("more like the last paper", "", 0),
    ],
)
def test_requests(text, subject, place):
    request = read_request(text)
    assert (request.subject, request.place, request.is_about_literature) == (subject, place, True)


@pytest.mark.parametrize("text", ["paper jam in the label printer", "推荐一下主轴不转怎么修"])
def test_a_fault_is_no_request_for_literature(text):
    assert not read_request(text).is_about_literature


def test_real_abstracts(library, shared):
    folder = shared / "data" / "abstracts"
    add_papers(library.store, read_export(folder / "train.jsonl"))
    library.encode()
    marks = [
        each.paper.category == query.category
        for query in read_export(folder / "dev.jsonl")
        for each in library.recommend(query.abstract, 10)
    ]
    assert np.mean(marks) > 0.65
    radar = read_export(folder / "radar.jsonl")
    add_papers(library.store, radar)
    library.encode()
    wanted = {paper.abstract for paper in radar if "脉冲压缩" in paper.abstract}
    assert wanted <= {each.paper.abstract for each in library.recommend("脉冲压缩", 10)}
