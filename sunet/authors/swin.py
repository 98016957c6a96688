"""Swin's checkpoints, as its authors publish them and as `transformers` saves them."""

from dataclasses import replace

from sunet.authors.keys import SWIN_PARTS, State, Translation, joined, measure_pyramid, pyramid_modules, renamed
from sunet.models.swin import SwinConfig

_HUB_MODULES = {
    "swin.embeddings.patch_embeddings.projection": "patch_embed.proj",
    "swin.embeddings.norm": "patch_embed.norm",
    "swin.encoder.layers": "layers",
    "swin.layernorm": "norm",
    "classifier": "head",
}
_HUB_PARTS = {
    "layernorm_before": "norm1",
    "attention.self": "attn",
    "attention.output.dense": "attn.proj",
    "layernorm_after": "norm2",
    "intermediate.dense": "mlp.fc1",
    "output.dense": "mlp.fc2",
}


def translate_swin(state: State) -> Translation:
    config = SwinConfig(classes=len(state["head.weight"]), **measure_pyramid(state))
    modules = pyramid_modules(len(config.depths)) | {"norm": "norm", "head": "head"}
    return Translation(config, renamed(state, modules, SWIN_PARTS))


def translate_hub_swin(state: State) -> Translation:
    """`transformers` stores no masks: it shifts at every level whose map is large enough."""
    state = joined(state, [".query.", ".key.", ".value."], ".qkv.")
    swin = translate_swin(renamed(state, _HUB_MODULES, _HUB_PARTS))
    return replace(swin, config=replace(swin.config, shifted=(True,) * len(swin.config.depths)))
