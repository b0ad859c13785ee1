between vec2 place;

#ifdef VERTEX
uniform vec4 area;  // corner and size

void main() {
    place = corner() / 2.0 + 0.5;
    gl_Position = world_to_clip * vec4(area.xy + place * area.zw, 0.0, 1.0);
}
#else
uniform sampler2D colours;

void main() { pixel = texture(colours, place); }
#endif
