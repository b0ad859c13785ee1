between vec4 tint;
noperspective between vec2 across;  // pixels from the middle, and half the width

#ifdef VERTEX
in vec3 position, tangent;
in vec4 colour;
in vec2 width_and_side;

void main() {
    vec4 clip = world_to_clip * vec4(position, 1.0);
    vec4 ahead = world_to_clip * vec4(tangent, 0.0);
    vec2 along = normalize((ahead.xy * clip.w - clip.xy * ahead.w) * viewport + vec2(1e-9, 0.0));
    float half_width = width_and_side.x * design_pixel / 2.0;
    across = vec2(width_and_side.y * (half_width + 0.6), half_width);
    tint = colour;
    gl_Position = clip + vec4(vec2(-along.y, along.x) * across.x * 2.0 / viewport * clip.w, 0.0, 0.0);
}
#else
void main() { pixel = vec4(tint.rgb, tint.a * stroke(across.x, across.y, 1.0)); }
#endif
