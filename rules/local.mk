EXTRA_DIST += \
	rules/arena.ini \
	rules/cave.ini \
	rules/corridors.ini \
	rules/dungeon.ini \
	rules/island.ini \
	rules/market-town.ini \
	rules/maze.ini \
	rules/puzzles/macmahon.ini \
	rules/puzzles/pentominoes.ini \
	rules/puzzles/queens.ini \
	rules/puzzles/roster.ini \
	rules/puzzles/sudoku.ini \
	rules/puzzles/y-pentominoes.ini \
	rules/race-track.ini \
	rules/river.ini \
	rules/side-view.ini \
	rules/tavern.ini \
	rules/town.ini \
	rules/two-keys.ini
