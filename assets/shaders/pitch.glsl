// The floor: mown grass and its markings, worked out per pixel so that they are sharp at any zoom.
between vec2 place;

#ifdef VERTEX
in vec3 position;

void main() {
    place = position.xz;
    gl_Position = world_to_clip * vec4(position, 1.0);
}
#else
const float LINE = 0.14, CIRCLE = 9.0;
const vec2 BOX = vec2(19.0, 25.0);  // the penalty area's half width, and where it starts

void main() {
    vec2 p = abs(place);
    float blur = max(fwidth(place.x), fwidth(place.y));
    float outside = length(max(p - vec2(CORNER_X, CORNER_Z), 0.0)) - FLAT_RADIUS;
    float box = max(p.x - BOX.x, BOX.y - p.y);
    // The tunnel's floor, flared where it meets the posts.
    float in_tunnel = max(p.x - TUNNEL_X - clamp(HALF_LENGTH - p.y, 0.0, 4.0), p.y - TUNNEL_Z);

    float mown = clamp((abs(fract(place.y / 10.0 + 0.25) - 0.5) - 0.25) * 10.0 / blur, -0.5, 0.5);
    vec3 colour = vec3(0.105, 0.385, 0.215) * (1.12 + 0.15 * mown - 1.5e-4 * dot(p, p));

    float radius = length(p);
    float mark = min(min(p.y, abs(radius - CIRCLE)), max(radius - 0.4, 0.0));
    mark = min(mark, min(abs(box), abs(p.y - HALF_LENGTH)));
    colour = mix(colour, vec3(0.88, 0.96, 0.92), 0.85 * stroke(mark, LINE, blur));

    // The grass fades out under the ramps, since the near ramp is not drawn.
    float beyond = clamp(min(outside, in_tunnel) - 0.6, 0.0, 1.0);
    pixel = vec4(mix(colour, vec3(0.050, 0.070, 0.125), beyond), 1.0);
}
#endif
