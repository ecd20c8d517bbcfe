# The files of each variant of an experiment.

from lexadapt.pipeline.plan import fingerprint, plan_trials

TRIALS = plan_trials(CONFIG)
RECIPES = {}
for trial in TRIALS.values():
    own = trial.recipe
    for settings in [own.vectors], [own.contexts], [own.vectors, own.contexts, own.pretraining]:
        RECIPES[fingerprint(*settings)] = trial


def recipe(wildcards):
    return RECIPES[wildcards.key].recipe


def trial_lexicon(trial):
    return [f"{OUT}/lexicon/{name}.zip" for name in trial.lexicon_names(HAS_TEXT)]


def trial_predictions(name, variant):
    trial = TRIALS[name, variant]
    experiment, draw = trial.experiment, trial.recipe.draw
    redrawn = draw.method in ("shuffled-dialogs", "random-sentences") and draw.seed is None
    folder = f"{OUT}/experiments/{name}/{variant}"
    return [
        file
        for size in experiment.partitions
        for system in experiment.systems
        for file in seed_files(folder, size, system, "tsv", experiment.seeds, seeded=redrawn)
    ]


def experiment_tables(name):
    return [name] + [f"{name}_claims"] * CONFIG.experiments[name].claims
