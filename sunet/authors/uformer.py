"""Uformer's checkpoints. All that were published use the concatenating skip."""

from sunet.authors.keys import SWIN_PARTS, State, Translation, how_many, joined, measure_stages, renamed
from sunet.models.uformer import UformerConfig

_PARTS = SWIN_PARTS | {
    "mlp.linear1.0": "feed_forward.expand",
    "mlp.dwconv.0": "feed_forward.depthwise",
    "mlp.linear2.0": "feed_forward.out",
    "modulator.weight": "attention.modulator",
}


def translate_uformer(state: State) -> Translation:
    levels = range(how_many(state, "encoderlayer_{}.blocks.0.norm1.weight"))
    encoders = [f"encoderlayer_{level}" for level in levels]
    decoders = [f"decoderlayer_{step}" for step in reversed(levels)]
    width, decoder = len(state["input_proj.proj.0.weight"]), measure_stages(state, decoders)
    config = UformerConfig(
        width=width,
        shifted=(*(True for _ in levels), False),
        mlp_ratio=len(state["encoderlayer_0.blocks.0.mlp.linear1.0.weight"]) / width,
        decoder_depths=decoder["depths"],
        decoder_heads=decoder["heads"],
        modulated="decoderlayer_0.blocks.0.modulator.weight" in state,
        **measure_stages(state, [*encoders, "conv"]),
    )

    modules = {"input_proj.proj.0": "shallow", "conv.blocks": "bottleneck", "output_proj.proj.0": "reconstruct"}
    for level in levels:
        modules[f"{encoders[level]}.blocks"] = f"encoder.{level}"
        modules[f"dowsample_{level}.conv.0"] = f"down.{level}"  # so spelt
        modules[f"upsample_{len(levels) - 1 - level}.deconv.0"] = f"up.{level}"
        modules[f"{decoders[level]}.blocks"] = f"decoder.{level}"
    return Translation(config, renamed(joined(state, [".to_q.", ".to_kv."], "."), modules, _PARTS))
