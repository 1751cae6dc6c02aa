"""Pretrained language models that are asked, not trained: likelihoods, next sentences, chat."""
