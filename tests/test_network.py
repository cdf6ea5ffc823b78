import pytest
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from factcheck.model.calibrate import DevScores, calibrate
from factcheck.model.deberta import Deberta


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize("step", [4, 1000], ids=["as on a CPU", "as on a GPU"])
@pytest.mark.parametrize("length", [1, 7, 40, 230])
def test_our_deberta_equals_that_of_transformers(length, step, frozen, monkeypatch):
    monkeypatch.setattr("factcheck.model.deberta.LENGTH_STEP", step)
    torch.manual_seed(0)
    config = DebertaV2Config(
        **{"vocab_size": 50, "hidden_size": 32, "intermediate_size": 32, "initializer_range": 0.3},
        **{"num_hidden_layers": 2, "num_attention_heads": 8, "max_position_embeddings": 64},
        **{"relative_attention": True, "position_buckets": 16, "share_att_key": True},
        **{"pos_att_type": ["p2c", "c2p"], "position_biased_input": False, "num_labels": 3},
        norm_rel_ebd="layer_norm",
    )
    stock, ours = DebertaV2ForSequenceClassification(config).eval(), Deberta(config.to_dict())
    ours.load_state_dict(stock.state_dict())
    ours.requires_grad_(not frozen).freeze()
    lengths = torch.tensor([length // 2 + 1, length, max(1, length - 1), 1])
    tokens, mask = (
        torch.randint(1, 50, (4, length)),
        (torch.arange(length) < lengths[:, None]).long(),
    )
    outputs = (stock(tokens, mask, output_hidden_states=True), ours(tokens, mask))
    expected, found = ((one.logits, one.hidden_states[-1][mask > 0]) for one in outputs)
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
    if not frozen:
        for output in outputs:
            output.logits.square().sum().backward()
        for name, weights in ours.named_parameters():
            wanted = stock.get_parameter(name).grad
            torch.testing.assert_close(weights.grad, wanted, atol=1e-3, rtol=1e-3)


def test_calibration_finds_the_cut_and_allows_for_copying():
    def around(cut, copying):
        logits = [cut + step / 10 for step in range(-30, 31) if step]
        return DevScores(logits, [copying] * len(logits), [logit > cut for logit in logits])

    calibration = calibrate([around(2.0, copying=1.0), around(0.5, copying=0.0)], plain=False)
    for cut, copying in ((2.0, 1.0), (0.5, 0.0)):
        below, above = (calibration.probability(cut + step, copying) for step in (-0.3, 0.3))
        assert below < calibration.threshold < above
