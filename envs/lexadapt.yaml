# The libraries of the rules, for `snakemake --sdm conda`; lexadapt itself comes from the checkout.
# Versions are those of constraints.txt, which pip could not find from the folder where conda runs it.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - gensim==4.4.0
      - langcodes==3.5.2
      - loky==3.7.0
      - matplotlib==3.11.2
      - num2words==0.5.14
      - numpy==2.4.6
      - openpyxl==3.1.5
      - pandas==3.1.2
      - platformdirs==4.16.0
      - psutil==7.2.2
      - pydantic==2.14.4
      - python-crfsuite==0.9.12
      - pytorch-lightning==2.6.6
      - PyYAML==6.0.5
      - regex==2026.12.23
      - requests==2.34.2
      - sacremoses==0.2.0
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - simplemma==2.0.0
      - sklearn-crfsuite==0.5.0
      - tenacity==9.2.1
      - threadpoolctl==3.8.0
      - tokenizers==0.23.3
      - torch==2.13.0
      - tqdm==4.70.2
      - transformers==5.27.1
      - urllib3==2.8.1
