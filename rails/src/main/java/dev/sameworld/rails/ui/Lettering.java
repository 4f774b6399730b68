package dev.sameworld.rails.ui;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.freetype.FreeTypeFontGenerator;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Text in Inter, made at the screen's own density. Glyphs are made as they are first needed, so names may have any that it has. */
final class Lettering implements Disposable {
    private static final String FONTS = "com/formdev/flatlaf/fonts/inter/Inter-";

    private final FreeTypeFontGenerator regular = new FreeTypeFontGenerator(Gdx.files.classpath(FONTS + "Regular.otf"));
    private final FreeTypeFontGenerator bold = new FreeTypeFontGenerator(Gdx.files.classpath(FONTS + "SemiBold.otf"));
    private final float density = Math.max(1, Gdx.graphics.getBackBufferScale());
    private final Map<Style, BitmapFont> fonts = new EnumMap<>(Style.class);
    private final SpriteBatch batch = new SpriteBatch();
    private final GlyphLayout layout = new GlyphLayout();
    private final List<Runnable> waiting = new ArrayList<>();

    double width(Style style, String text) {
        layout.setText(font(style), text);
        return layout.width;
    }

    /** When it is wrapped to this width. */
    double height(Style style, String text, double width) {
        layout.setText(font(style), text, Color.WHITE, (float) width, Align.left, true);
        return layout.height;
    }

    /** One line in the middle of the box's height, cut short if it does not fit. */
    void line(Style style, String text, Box box, int align) {
        BitmapFont font = font(style);
        float top = snapped(box.middle().y() - font.getCapHeight() / 2);
        double spare = Math.max(0, box.width() - width(style, text));
        float left = snapped(box.x() + (align == Align.left ? 0 : align == Align.right ? spare : spare / 2));
        waiting.add(() ->
                font.draw(batch, text, left, top, 0, text.length(), (float) box.width() + 1, Align.left, false, "…"));
    }

    void paragraph(Style style, String text, Box box) {
        waiting.add(() -> font(style)
                .draw(batch, text, snapped(box.x()), snapped(box.y()), (float) box.width(), Align.left, true));
    }

    void flush(Matrix4 projection) {
        batch.setProjectionMatrix(projection);
        batch.begin();
        waiting.forEach(Runnable::run);
        waiting.clear();
        batch.end();
    }

    private float snapped(double pixels) {
        return Math.round(pixels * density) / density;
    }

    private BitmapFont font(Style style) {
        return fonts.computeIfAbsent(style, any -> {
            FreeTypeFontGenerator.FreeTypeFontParameter wanted = new FreeTypeFontGenerator.FreeTypeFontParameter();
            wanted.size = Math.round(style.size * density);
            wanted.hinting = FreeTypeFontGenerator.Hinting.AutoSlight;
            wanted.characters = "\0 x";
            wanted.incremental = true;
            wanted.flip = true;
            BitmapFont font = (style.bold ? bold : regular).generateFont(wanted);
            font.getData().setScale(1 / density);
            font.setUseIntegerPositions(false);
            font.setColor(new Color(style.colour));
            return font;
        });
    }

    @Override
    public void dispose() {
        fonts.values().forEach(BitmapFont::dispose);
        List.of(regular, bold, batch).forEach(Disposable::dispose);
    }
}
