// The ball and the robots, ray-traced on squares: round at any zoom, smooth without multisampling.
between vec3 spot;
flat between vec4 sphere, turn;
flat between float team;

#ifdef VERTEX
in vec4 centre_and_radius, rotation;
in float side;  // a team, or -1 for the ball

void main() {
    sphere = centre_and_radius;
    turn = rotation;
    team = side;
    spot = sphere.xyz + facing(sphere.xyz) * corner() * sphere.w * 1.2;
    gl_Position = world_to_clip * vec4(spot, 1.0);
}
#else
vec3 unrotated(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) - turn.w * v); }

// A football's pentagons sit on the corners of an icosahedron, and its hexagons on the faces.
vec3 ball_paint(vec3 local, float blur) {
    vec3 p = abs(local);
    vec3 pentagons = 0.5257 * p + 0.8507 * p.yzx;
    vec3 hexagons = 0.9342 * p + 0.3568 * p.yzx;
    float middle = 0.5774 * (p.x + p.y + p.z);
    float pentagon = max(pentagons.x, max(pentagons.y, pentagons.z));
    float outer = max(hexagons.x, max(hexagons.y, hexagons.z));
    float dark = smoothstep(-blur, blur, 2.0 * (pentagon - max(outer, middle) - 0.02));
    float seam = 1.0 - smoothstep(0.0, 0.012 + blur / 2.0, abs(outer - middle));
    return mix(vec3(1.0) * (1.0 - 0.22 * seam), vec3(0.09, 0.10, 0.15), dark);
}

// Returns the paint, and in w how much of it glows. Only the second team wears stripes.
vec4 robot_paint(vec3 local, float blur) {
    vec3 paint = team < 0.5 ? SEAT_0 : SEAT_1;
    float stripe = team < 0.5 ? stroke(local.x, 0.13, blur) : stroke(abs(local.x) - 0.36, 0.1, blur);
    paint = mix(paint, team < 0.5 ? vec3(1.0) : vec3(0.16, 0.08, 0.02), stripe);
    float visor = stroke(local.y - 0.3, 0.27, blur) * smoothstep(0.15, 0.15 + blur, local.z);
    float eyes = stroke(length(vec2(abs(local.x) - 0.33, local.y - 0.3)), 0.14, blur) * visor;
    return vec4(mix(mix(paint, vec3(0.02, 0.03, 0.06), visor), vec3(0.8, 1.0, 1.0), eyes), eyes);
}

void main() {
    vec3 ray = normalize(spot - eye);
    vec3 nearest = (eye + ray * dot(sphere.xyz - eye, ray) - sphere.xyz) / sphere.w;
    float miss = length(nearest);
    float blur = length(dFdx(spot)) / sphere.w;
    float cover = clamp((1.0 - miss) / blur + 0.5, 0.0, 1.0);
    if (cover <= 0.0) discard;

    vec3 normal = normalize(nearest - ray * sqrt(max(1.0 - miss * miss, 0.0)));
    vec4 paint = team < 0.0 ? vec4(ball_paint(unrotated(normal), blur), 0.0)
                            : robot_paint(unrotated(normal), blur);
    float light = 0.46 + 0.12 * normal.y + 0.55 * max(dot(normal, LIGHT), 0.0);
    float gloss = pow(max(dot(normal, normalize(LIGHT - ray)), 0.0), 50.0);
    float rim = pow(miss, 6.0) * max(normal.y + 0.4, 0.0);
    pixel = vec4(paint.rgb * mix(light, 1.0, paint.w) + 0.5 * gloss + 0.22 * rim, cover);

    vec4 clip = world_to_clip * vec4(sphere.xyz + normal * sphere.w, 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
#endif
