between vec2 place;

#ifdef VERTEX
void main() {
    place = corner() + 1.0;  // one triangle that covers the screen
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D picture;

void main() { pixel = texture(picture, place); }
#endif
