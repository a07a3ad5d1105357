# The stages of .ci/run, longest first. Each is a function of .ci/stage.
STAGES = sanitizers lint test distcheck threads

.PHONY: all $(STAGES)
all: $(STAGES)

$(STAGES):
	+bash .ci/stage $@ '$(WORK)'
