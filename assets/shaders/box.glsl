// A flat box with rounded, and possibly blurred, edges.
between vec2 place;
flat between vec4 tint;
flat between vec2 half_size;
flat between vec2 edge;  // the corners' radius, and the width of the blur

#ifdef VERTEX
in vec4 centre_and_half, colour;
in vec2 shape;  // rounding and blur

void main() {
    float one_pixel = 2.0 / (viewport.x * world_to_clip[0][0]);
    half_size = centre_and_half.zw;
    edge = vec2(shape.x, max(shape.y, one_pixel));
    place = corner() * (half_size + edge.y / 2.0);
    tint = colour;
    gl_Position = world_to_clip * vec4(centre_and_half.xy + place, 0.0, 1.0);
}
#else
void main() {
    vec2 beyond = abs(place) - half_size + edge.x;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - edge.x;
    pixel = vec4(tint.rgb, tint.a * smoothstep(0.0, 1.0, 0.5 - outside / edge.y));
}
#endif
