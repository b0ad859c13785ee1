"""Whatever decides or learns. Imports game/, never render/."""
