// Glass and nets: a faint sheet, with lines where it crosses a grid in space.
between vec3 place;

#ifdef VERTEX
in vec3 position;

void main() {
    place = position;
    gl_Position = world_to_clip * vec4(position, 1.0);
}
#else
void main() {
    vec3 cell = place / SPACING;
    vec3 pixels = abs(fract(cell + PHASE) - 0.5) / max(fwidth(cell), 1e-5);
    float line = clamp(1.0 - min(pixels.x, min(pixels.y, pixels.z)) / max(design_pixel, 1.0), 0.0, 1.0);
    float glow = max(1.0 - place.y / 12.0, 0.0);
    float opacity = SHEET * (0.4 + 2.0 * glow * glow) + LINES * line;
#ifdef MOUTH
    vec2 from_core = max(vec2(abs(place.x) - TUNNEL_X, place.y - TUNNEL_Y), 0.0);
    opacity *= step(MOUTH * MOUTH, dot(from_core, from_core));
#endif
    pixel = vec4(mix(end_colour(place.z), vec3(1.0), 0.25 + 0.4 * line), opacity);
}
#endif
