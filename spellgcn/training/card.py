"""The model card that training writes."""

from spellgcn import __version__
from spellgcn.storage.folder import ModelFolder


def model_card(model: ModelFolder) -> str:
    base, network, record = model.blueprint.base, model.blueprint.network, model.training
    graphs = ", ".join(graph.name for graph in model.blueprint.graphs)
    facts = {
        "Base encoder": f"`{base.name}`" + (f" at `{base.revision}`" if base.revision else ""),
        "Encoder training": f"adapters of rank {network.adapter_rank}" if network.adapter_rank else "all weights",
        "Graph layers": f"{network.graph_layers}, over these graphs: {graphs}" if network.graph_layers else "none",
        "Relation bias": "yes" if network.relation_bias else "no",
        "Extra, missing and swapped characters": "yes" if network.slip_head else "no",
        "Characters beyond the encoder's": f"{len(model.blueprint.outside):,}",
        "Decoding": f"{'ranker' if model.ranker else 'arg-max'}, at threshold {model.threshold}",
        "Steps": f"{record['steps']:,}, in {record['minutes']} minutes",
    }
    lines = [
        "# A SpellGCN model",
        "",
        f"A Chinese spelling corrector, trained with SpellGCN {__version__}. Pass this folder to `Corrector.load`.",
        "`config.json` holds every setting of the run.",
        "",
        "| | |",
        "|---|---|",
        *(f"| {name} | {value} |" for name, value in facts.items()),
        "",
        "## Data",
        "",
        *(f"- {source}" for source in record["data"]),
        *(["- The data of the model that this one continues, listed in `config.json`"] if record["continues"] else []),
        "",
        "## Validation",
        "",
        "On held-out documents. A run with none scores sentences: held-out pairs, and prose with made errors.",
        "",
        *(f"- {name.capitalize()}: {figures}." for name, figures in record["validation"].items()),
        "",
        f"These weights are those of step {record['best_step']}. Steps were compared without a ranker:",
        "",
        "| Step | F1 |",
        "|---:|---:|",
        *(f"| {step} | {f1} |" for step, f1 in record["validation_f1_by_step"].items()),
    ]
    return "\n".join(lines) + "\n"
