site_name: trickrules
site_description: Card-game rules as immutable Python values
theme:
  name: material
  font: false
  palette:
    primary: teal
  features: [content.code.copy, navigation.footer, navigation.sections]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            show_source: false
            show_root_heading: true
            separate_signature: true
            show_signature_annotations: true
            members_order: source
            filters: public
            preload_modules: [builtins]
hooks:
  - tools/play/build.py
markdown_extensions:
  - attr_list
  - tables
  - toc:
      permalink: true
      toc_depth: 3
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      check_paths: true
      dedent_subsections: true
validation:
  omitted_files: warn
  anchors: warn
nav:
  - Start: index.md
  - Play now: play/index.html
  - Change a rule, and play it: play/edit.html
  - Learn to model a game:
      - modelling/state.md
      - modelling/actions.md
      - modelling/phases.md
      - modelling/chance.md
      - modelling/hidden.md
      - modelling/events.md
      - modelling/sampling.md
      - modelling/properties.md
      - modelling/shortcut.md
      - modelling/one-move.md
  - For players:
      - guides/play.md
      - guides/browser.md
      - guides/score.md
  - For front-end builders:
      - guides/front-end.md
      - guides/words.md
      - guides/web-table.md
  - For game designers:
      - guides/design.md
      - guides/house-rule.md
      - guides/trick-game.md
      - guides/trick-recipes.md
      - guides/kit.md
      - guides/plug-in.md
  - For researchers:
      - guides/notebook.md
      - guides/position.md
      - guides/bridge.md
      - guides/bot.md
      - guides/analysis.md
      - guides/simulate.md
      - guides/rl.md
  - Rules:
      - rules/pickle.md
      - rules/highlow-cross.md
      - rules/spades.md
      - rules/euchre.md
      - rules/hearts.md
      - rules/bridge.md
      - rules/schnapsen.md
      - rules/skat.md
      - rules/napoleon.md
      - rules/tarot.md
      - rules/napoleon-ja.md
      - rules/pickle-ja.md
      - rules/highlow-cross-ja.md
  - Reference:
      - glossary.md
      - reference/api-core.md
      - reference/api-tricks.md
      - reference/api-tools.md
      - reference/api-games.md
      - reference/input.md
      - reference/refusals.md
      - reference/records.md
      - reference/json.md
      - reference/limits.md
      - reference/compatibility.md
      - reference/figures.md
