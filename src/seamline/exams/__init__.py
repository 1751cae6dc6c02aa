"""Exam questions, as they are pasted."""
