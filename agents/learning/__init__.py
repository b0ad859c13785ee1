"""What learners share: one small network, samples, model files and the user's memory."""
