between vec2 seat;
between vec3 tint;

#ifdef VERTEX
in vec3 position;
in vec2 place;

void main() {
    seat = place;
    tint = mix(vec3(1.0), end_colour(position.z / 12.0) * 1.5, 0.55) * 0.85 * (1.0 - position.y / 30.0);
    gl_Position = world_to_clip * vec4(position, 1.0);
}
#else
uniform sampler2D people;

void main() { pixel = vec4(texture(people, seat).rgb * tint + vec3(0.020, 0.028, 0.060), 1.0); }
#endif
