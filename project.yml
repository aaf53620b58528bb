title: "spacy-nbwsd"
description: "Build and score the bundled tables, or train and package a pipeline of your own. assets/README.md lists the data."

vars:
  assets: "assets"
  vectors: "en_core_web_lg"
  model: "spacy_nbwsd/data/model"
  # A name on the Hugging Face hub or a folder: any BERT, RoBERTa or XLM-RoBERTa.
  encoder: "FacebookAI/roberta-base"
  encoder_cache: "training/encoded"
  nltk_data: "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"
  raganato: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets"
  # For the workflow "pipeline": labelled corpora in any format that `nbwsd convert` reads.
  train: "examples/senses/train.jsonl"
  dev: "examples/senses/dev.jsonl"
  config: "configs/wsd.cfg"
  name: "wsd"
  version: "0.1.0"

directories: ["assets", "corpus", "metrics", "packages", "training"]

assets:
  - dest: "assets/wordnet.zip"
    url: "${vars.nltk_data}/wordnet.zip"
    description: "WordNet 3.0 (Princeton University)"
  - dest: "assets/semcor.zip"
    url: "${vars.nltk_data}/semcor.zip"
    description: "SemCor 3.0 (Princeton University; mapped by Rada Mihalcea)"
  - dest: "assets/raganato/ALL.data.xml"
    url: "${vars.raganato}/ALL/ALL.data.xml"
    description: "Five all-words test sets (Raganato et al. 2017)"
  - dest: "assets/raganato/ALL.gold.key.txt"
    url: "${vars.raganato}/ALL/ALL.gold.key.txt"
    description: "Their gold senses"
  - dest: "assets/raganato/senseval2.data.xml"
    url: "${vars.raganato}/senseval2/senseval2.data.xml"
    description: "Senseval-2 all-words, in Raganato's format"
  - dest: "assets/raganato/senseval2.gold.key.txt"
    url: "${vars.raganato}/senseval2/senseval2.gold.key.txt"
    description: "Its gold senses"
  - dest: "assets/raganato/senseval3.data.xml"
    url: "${vars.raganato}/senseval3/senseval3.data.xml"
    description: "Senseval-3 all-words, in Raganato's format"
  - dest: "assets/raganato/senseval3.gold.key.txt"
    url: "${vars.raganato}/senseval3/senseval3.gold.key.txt"
    description: "Its gold senses"
  - dest: "assets/wikipedia"
    description: "Untagged English text, placed by hand"

workflows:
  all:
    - verify
    - extract-wordnet
    - build-lexicon
    - train-full
    - evaluate
    - build-papers
    - train-contextual
    - evaluate-contextual
  reproduce:
    - verify
    - verify-experiments
    - run-experiments
  pipeline:
    - convert
    - train-pipeline
    - evaluate-pipeline
    - package

commands:
  # The bundled tables
  - name: "verify"
    help: "Check the assets against their checksums"
    script:
      - "python -m spacy_nbwsd.training.assets ${vars.assets} assets/checksums.json build"
    no_skip: true

  - name: "extract-wordnet"
    help: "Copy WordNet into the package, and number its senses"
    script:
      - "python -m spacy_nbwsd.training.build wordnet ${vars.assets}"
    deps: ["${vars.assets}/wordnet.zip", "spacy_nbwsd/training/wordnet.py"]
    outputs: ["spacy_nbwsd/data/wordnet.zip", "spacy_nbwsd/data/inventory.npz"]

  - name: "build-lexicon"
    help: "Build the vocabulary, word vectors and forms; train the word class and expression models"
    script:
      - "python -m spacy_nbwsd.training.build lexicon ${vars.assets} ${vars.vectors}"
    deps: ["${vars.assets}/semcor.zip", "${vars.assets}/wikipedia", "spacy_nbwsd/data/inventory.npz"]
    outputs:
      - "${vars.model}/vocabulary.npz"
      - "${vars.model}/word_vectors.npz"
      - "${vars.model}/forms.npz"
      - "${vars.model}/word_classes.npz"
      - "${vars.model}/expressions.npz"
    no_skip: true

  - name: "train-full"
    help: "Count the default method's evidences, and fit their weights"
    script:
      - "python -m spacy_nbwsd.training.build full ${vars.assets}"
    deps: ["${vars.assets}/semcor.zip", "${vars.model}/vocabulary.npz", "${vars.model}/word_vectors.npz"]
    outputs:
      - "${vars.model}/prior.npz"
      - "${vars.model}/collocations.npz"
      - "${vars.model}/gloss_bag.npz"
      - "${vars.model}/sense_vectors.npz"
    no_skip: true

  - name: "evaluate"
    help: "Score the bundled tables on Raganato ALL, with given lemmas and on raw text"
    script:
      - "python -m spacy_nbwsd evaluate ${vars.assets}/raganato/ALL.data.xml --scores metrics/full.json"
      - "python -m spacy_nbwsd evaluate ${vars.assets}/raganato/ALL.data.xml --raw --scores metrics/raw.json"
    deps: ["${vars.assets}/raganato/ALL.data.xml", "${vars.model}"]
    outputs: ["metrics/full.json", "metrics/raw.json"]
    no_skip: true

  - name: "build-papers"
    help: "Build the tables of yuret, lesk and wang_hirst"
    script:
      - "python -m spacy_nbwsd.training.build papers ${vars.assets}"
    deps: ["${vars.assets}/semcor.zip", "${vars.assets}/wikipedia", "${vars.model}/vocabulary.npz"]
    outputs:
      - "${vars.model}/sense_texts.npz"
      - "${vars.model}/frames.npz"
      - "${vars.model}/associations.npz"
    no_skip: true

  - name: "train-contextual"
    help: "Encode the training texts, or resume that; count the encoder's Gaussians and fit the weights"
    script:
      - "python -m spacy_nbwsd.training.build contextual ${vars.assets} '${vars.encoder}' '${vars.encoder_cache}'"
    deps: ["${vars.assets}/semcor.zip", "${vars.model}/vocabulary.npz", "${vars.model}/word_vectors.npz"]
    outputs:
      - "${vars.model}/contextual_prior.npz"
      - "${vars.model}/contextual_vectors.npz"
    no_skip: true

  - name: "evaluate-contextual"
    help: "Score the contextual method on Raganato ALL"
    script:
      - "python -m spacy_nbwsd evaluate ${vars.assets}/raganato/ALL.data.xml --method contextual --scores metrics/contextual.json"
    deps: ["${vars.assets}/raganato/ALL.data.xml", "${vars.model}"]
    outputs: ["metrics/contextual.json"]
    no_skip: true

  # A pipeline of your own
  - name: "convert"
    help: "Turn the labelled corpora into .spacy files"
    script:
      - "python -m spacy_nbwsd convert '${vars.train}' --output corpus/train.spacy"
      - "python -m spacy_nbwsd convert '${vars.dev}' --output corpus/dev.spacy"
    outputs: ["corpus/train.spacy", "corpus/dev.spacy"]
    no_skip: true

  - name: "train-pipeline"
    help: "Train a pipeline: the bundled model, adapted to the training corpus"
    script:
      - "python -m spacy train '${vars.config}' --output training --paths.train corpus/train.spacy --paths.dev corpus/dev.spacy"
    deps: ["${vars.config}", "corpus/train.spacy", "corpus/dev.spacy"]
    outputs: ["training/model-best"]

  - name: "assemble"
    help: "Build the same pipeline without scoring it"
    script:
      - "python -m spacy assemble '${vars.config}' training/assembled --paths.train corpus/train.spacy"
    deps: ["${vars.config}", "corpus/train.spacy"]
    outputs: ["training/assembled"]

  - name: "evaluate-pipeline"
    help: "Write the trained pipeline's sense_p, sense_r and sense_f"
    script:
      - "python -m spacy evaluate training/model-best corpus/dev.spacy --output metrics/pipeline.json"
    deps: ["training/model-best", "corpus/dev.spacy"]
    outputs: ["metrics/pipeline.json"]

  - name: "package"
    help: "Make a wheel of the trained pipeline"
    script:
      - "python -m spacy package training/model-best packages --name ${vars.name} --version ${vars.version} --build wheel --force"
    deps: ["training/model-best"]
    outputs: ["packages/en_${vars.name}-${vars.version}/dist"]

  # The manual's figures
  - name: "verify-experiments"
    help: "Check the data that only the experiments need"
    script:
      - "python -m spacy_nbwsd.training.assets ${vars.assets} assets/checksums.json reproduce"
    no_skip: true

  - name: "run-experiments"
    help: "Repeat the two papers' experiments, and write their tables and charts into the docs"
    script:
      - "python -m experiments.papers ${vars.assets} docs/papers.md"
    outputs:
      - "docs/papers.md"
      - "docs/images/yuret-smoothing.png"
      - "docs/images/yuret-radii.png"
      - "docs/images/wang-hirst-sources.png"
    no_skip: true

  - name: "accuracy"
    help: "Score the bundled tables in detail, and write the tables and chart of docs/accuracy.md"
    script:
      - "python -m experiments.accuracy ${vars.assets}"
    outputs: ["docs/accuracy.md", "docs/images/coverage.png"]
    no_skip: true

  - name: "learning-curve"
    help: "Adapt the bundled model to ever more of the Senseval-2 lexical sample"
    script:
      - "python -m experiments.learning_curve ${vars.assets} --scores metrics/learning_curve.json"
    deps: ["${vars.assets}/senseval2-ls", "${vars.model}"]
    outputs: ["metrics/learning_curve.json"]
    no_skip: true

  - name: "contextual-speed"
    help: "Chart the contextual method's accuracy against its speed"
    script:
      - "python -m experiments.contextual_speed ${vars.assets} --chart docs/images/contextual-speed.png"
    deps: ["${vars.assets}/raganato/ALL.data.xml", "${vars.model}"]
    outputs: ["docs/images/contextual-speed.png"]
    no_skip: true

  - name: "benchmark"
    help: "Time everything that users call, beside NLTK and spaCy"
    script:
      - "python -m benchmarks.speed ${vars.assets}"
    no_skip: true
