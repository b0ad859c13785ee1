// A disc or a ring, lying on the floor or facing the eye.
between vec2 place;
flat between vec4 tint;
flat between vec2 edge;

#ifdef VERTEX
in vec4 centre_and_radius, colour;
in vec3 shape;  // the hole's share of the radius; the blurred share; 1 to lie flat

void main() {
    vec3 centre = centre_and_radius.xyz;
    mat2x3 axes = shape.z > 0.5 ? mat2x3(0, 0, 1, 1, 0, 0) : facing(centre);
    place = corner();
    tint = colour;
    edge = shape.xy;
    gl_Position = world_to_clip * vec4(centre + axes * place * centre_and_radius.w, 1.0);
}
#else
void main() {
    float radius = length(place);
    float blur = max(edge.y, fwidth(radius));
    float inside = clamp((1.0 - radius) / blur, 0.0, 1.0);
    float beyond_hole = clamp((radius - edge.x) / blur + 1.0, 0.0, 1.0);
    pixel = vec4(tint.rgb, tint.a * inside * beyond_hole);
}
#endif
