from functions.stages.running import stage_handler

handler = stage_handler("advisor")
