import random
from contextlib import closing

import msgspec
import pytest

from bot.home import DEMO_LIBRARY
from extraction.literature.records import Paper
from kb.graph import open_store
from kb.library import Library
from tests.running import ENCODERS

FIELDS = {
    "光学": "激光 透镜 光纤 折射 光谱 衍射 偏振 薄膜 光栅 荧光 波长 干涉",
    "网络": "路由 协议 节点 带宽 拥塞 报文 加密 拓扑 缓存 网关 终端 流量",
    "控制": "反馈 稳定 观测 鲁棒 增益 滑模 解耦 时滞 闭环 扰动 收敛 跟踪",
}


@pytest.fixture
def library(tmp_path):
    with (
        closing(open_store(tmp_path)) as store,
        closing(Library(store, tmp_path / "library", ENCODERS.untuned())) as library,
    ):
        yield library


@pytest.fixture(scope="session")
def radar_papers():
    return msgspec.json.Decoder(Paper).decode_lines(DEMO_LIBRARY.read_bytes())


@pytest.fixture(scope="session")
def three_fields():
    """Twenty papers a field, each some of its field's words."""
    chance = random.Random(0)
    return [
        Paper(title=f"{field}{number}", abstract="，".join(chance.sample(words.split(), 6)), category=field)
        for field, words in FIELDS.items()
        for number in range(20)
    ]
