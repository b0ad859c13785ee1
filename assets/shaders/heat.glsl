between vec2 place;
uniform vec4 area;  // corner and size

#ifdef VERTEX
void main() {
    place = corner() / 2.0 + 0.5;
    vec2 point = area.xy + place * area.zw;
#ifdef FLOOR_BEND
    gl_Position = world_to_clip * vec4(point.x, 0.0, point.y, 1.0);
#else
    gl_Position = world_to_clip * vec4(point, 0.0, 1.0);
#endif
}
#else
uniform sampler2D colours;

void main() {
    pixel = texture(colours, place);
#ifdef FLOOR_BEND
    vec2 beyond = max((abs(place - 0.5) - 0.5) * area.zw + FLOOR_BEND, 0.0);
    pixel.a *= clamp((FLOOR_BEND - 1.2 - length(beyond)) * 4.0, 0.0, 1.0);
#endif
}
#endif
