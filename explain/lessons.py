"""The words beside each lesson's picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    formulas: tuple[str, ...]
    functions: tuple[str, ...]  # of `sunet.windows`, whose source is shown
    answers: dict[str, str]


LESSONS = {
    "windows": Lesson(
        "Shifted windows",
        "A token attends only within its window. Every second layer moves the grid, so that news crosses the borders.",
        ("windows = ⌈H / M⌉ · ⌈W / M⌉", "Ω(W-MSA) = 4hwC² + 2M²hwC"),
        ("pad", "partition"),
        {
            "Why windows at all?": "Attention between all tokens costs the square of their number. Within windows "
            "of a fixed size, it costs in step with their number. The Architecture tab counts both.",
            "Why shift them?": "With one fixed grid, a token hears from the same M² tokens however deep the network "
            "is. A shifted window straddles four regular ones, so the reach grows with every layer.",
            "What if the size doesn't divide?": "The map is padded at the bottom and right to whole windows, before "
            "the roll, and cropped again afterwards. Published Swin does not mask the padding.",
        },
    ),
    "shift": Lesson(
        "The cyclic shift",
        "The shifted grid leaves uneven windows at the edges. Rolling the map packs them into whole windows again.",
        ("x′ = roll(pad(x), −s)", "bands: [0, L−M), [L−M, L−s), [L−s, L)", "region = 3 · row band + column band"),
        ("to_windows", "roll", "bands", "region_map"),
        {
            "Why roll at all?": "Windows of one size run as one batch. Padding each uneven window to that size adds "
            "a row and a column of windows; rolling adds none.",
            "Why nine regions?": "Each axis has three bands: the windows that the roll left whole, the part of the "
            "last window that was already there, and the part that was carried over. Three by three makes nine.",
            "Would four do?": "Yes. Labels are compared only inside a window, and the first band never shares a "
            "window with the second. All that matters is whether a token was carried over, on each axis.",
        },
    ),
    "mask": Lesson(
        "The attention mask",
        "The roll put tokens from opposite edges in one window. Adding −100 to their scores keeps them apart.",
        ("weights = softmax(q·kᵀ / √d + bias + mask)", "mask = 0 within a region, −100 between two"),
        ("mask_from_labels", "attention_mask"),
        {
            "Why −100?": "Softmax raises e to each score, and e⁻¹⁰⁰ is about 4·10⁻⁴⁴: nothing, beside any ordinary "
            "score. −∞ gives the same weights, but turns into NaN when it is multiplied by 0 or fills a whole row.",
            "Why 49×49?": "The mask is not a picture of the window. It has a row for each query and a column for "
            "each key, and a 7×7 window has 49 of both.",
            "Do all windows share one mask?": "No. Only the last row and column of windows hold tokens that were "
            "carried over. They have three different masks, and every other window's mask is all zeros.",
        },
    ),
    "position": Lesson(
        "The relative position index",
        "Each pair of tokens looks up a learned bias by its offset. The index says in which row of the table.",
        ("Δ = query − key", "index = (Δrow + M − 1) · (2M − 1) + (Δcolumn + M − 1)", "bias = table[index]"),
        ("relative_offsets", "offsets_from_zero", "index_from_offsets", "relative_position_index"),
        {
            "Why 25 rows for a 3×3 window?": "On each axis an offset runs from −2 to 2. That is 5 values, and 5×5 "
            "offsets. The 81 pairs share those 25 rows.",
            "Why multiply by 2M − 1?": "It makes the two offsets the digits of one number. Simply added, “one up” "
            "and “one left” give the same sum, and would have to share a bias.",
            "How does an absolute position embedding differ?": "That adds a vector to each token, once, for its "
            "place in the image, so it is tied to one image size. The relative bias adds a number to each score, in "
            "every layer, for the offset alone: it is the same in every window, and fits any image.",
        },
    ),
}
