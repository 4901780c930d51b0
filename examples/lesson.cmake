talus_speak(lesson voice.wav "Add one to both sides.")
