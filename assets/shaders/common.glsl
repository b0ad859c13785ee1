layout(std140) uniform Camera {
    mat4 world_to_clip;
    vec3 eye;
    float design_pixel;  // in pixels of the viewport
    vec2 viewport;
};

const vec3 LIGHT = normalize(vec3(-0.45, 0.85, -0.25));

#ifdef VERTEX
#define between out
// The corner of a square from -1 to 1, for a triangle strip of four vertices.
vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }

// The right and up of a square that faces the eye.
mat2x3 facing(vec3 centre) {
    vec3 ahead = normalize(centre - eye);
    vec3 right = normalize(cross(ahead, vec3(0.001, 1.0, 0.0)));
    return mat2x3(right, cross(right, ahead));
}
#else
#define between in
out vec4 pixel;

// The share of a pixel that a line covers, from the distance to its middle.
float stroke(float distance, float half_width, float pixel_size) {
    return clamp((half_width - abs(distance)) / pixel_size + 0.5, 0.0, min(2.0 * half_width / pixel_size, 1.0));
}
#endif

vec3 end_colour(float z) { return mix(SEAT_0, SEAT_1, clamp(0.5 + z * 0.25, 0.0, 1.0)); }
