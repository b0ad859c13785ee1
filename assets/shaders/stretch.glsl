between vec2 place;

#ifdef VERTEX
void main() {
    place = corner() + 1.0;  // one triangle that covers the screen
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D picture;

// The nearest texel: filtering would cost a software renderer most of what it saved.
void main() { pixel = texelFetch(picture, ivec2(place * textureSize(picture, 0)), 0); }
#endif
