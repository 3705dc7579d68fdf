site_name: trickrules
site_description: Card-game rules as immutable Python values
theme:
  name: material
  font: false
  palette:
    # This follows the system. Without it, a browser keeps the scheme of its first visit for ever.
    - media: "(prefers-color-scheme)"
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
  features: [content.code.copy, navigation.footer, navigation.sections]
extra_css: [manual.css]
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
            extensions: [tools/api_pages.py]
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
  - Import it:
      - guides/house-rule.md
      - guides/position.md
      - guides/kit.md
      - guides/bot.md
  - Build a front-end:
      - guides/front-end.md
      - guides/words.md
      - guides/web-table.md
  - Learn to model a game:
      - modelling/state.md
      - modelling/actions.md
      - modelling/phases.md
      - modelling/chance.md
      - modelling/hidden.md
      - modelling/events.md
      - modelling/sampling.md
      - modelling/shortcut.md
      - modelling/one-move.md
      - modelling/properties.md
      - guides/trick-game.md
      - guides/trick-recipes.md
      - guides/plug-in.md
  - For players:
      - Play now: play/index.html
      - Change a rule, and play it: play/edit.html
      - guides/play.md
      - guides/browser.md
      - guides/score.md
  - For researchers:
      - guides/notebook.md
      - guides/analysis.md
      - guides/bridge.md
      - guides/simulate.md
      - guides/design.md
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
