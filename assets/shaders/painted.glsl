// Solid parts whose light is baked into the colours of their vertices.
between vec3 tint;

#ifdef VERTEX
in vec3 position, colour;

void main() {
    tint = colour;
    gl_Position = world_to_clip * vec4(position, 1.0);
}
#else
void main() { pixel = vec4(tint, 1.0); }
#endif
