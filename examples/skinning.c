// Plays a skinned model. Talus knows nothing of models: assimp reads the file, and this program keeps a
// vertex type of its own and a buffer of joint matrices that it writes each tick. Space picks the next clip.
// Keys are interpolated linearly, and a glTF file with other keys is refused.
// skinning Fox.glb Run
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <cglm/cglm.h>
#include <cglm/clipspace/persp_rh_zo.h>
#include <stdio.h>
#include <string.h>
#include <talus/talus.h>

typedef struct aiNode Node;

typedef struct {
    vec3 position, normal;
    vec2 uv;
    uint32_t joints[4];
    vec4 weights;
} Vertex;

typedef struct {
    const struct aiScene *file;
    unsigned clip;
    vec3 bounds[2];
} Model;

static void drop_model(void *model) { aiReleaseImport(((Model *)model)->file); }
TL_TYPE(Model, .drop = drop_model);

// A component: one mesh at one node. Its last joint is that node, for vertices that no bone moves.
typedef struct {
    const Node *node;
    const struct aiMesh *source;
    tl_mesh mesh;
    tl_material_instance look;
    tl_buffer joints;
} Part;
TL_TYPE(Part);
TL_QUERY(Parts, read(Part, part));

static const char SHADER[] =
    "@group(0) @binding(0) var<storage> joints: array<mat4x4f>;\n"
    "@group(0) @binding(1) var image: texture_2d<f32>;\n"
    "@group(0) @binding(2) var image_sampler: sampler;\n"
    "@group(0) @binding(3) var<uniform> tint: vec4f;\n"
    "@group(1) @binding(0) var<uniform> camera: mat4x4f;\n"
    "struct Point { @builtin(position) at: vec4f, @location(0) normal: vec3f, @location(1) uv: vec2f }\n"
    "@vertex fn vs_main(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f,\n"
    "                   @location(3) j: vec4u, @location(4) w: vec4f) -> Point {\n"
    "    let skin = joints[j.x] * w.x + joints[j.y] * w.y + joints[j.z] * w.z + joints[j.w] * w.w;\n"
    "    return Point(camera * skin * vec4f(position, 1), (skin * vec4f(normal, 0)).xyz, uv);\n"
    "}\n"
    "@fragment fn fs_main(point: Point) -> @location(0) vec4f {\n"
    "    let light = 0.3 + 0.8 * max(dot(normalize(point.normal), vec3f(0.6, 0.7, 0.39)), 0);\n"
    "    return vec4f(textureSample(image, image_sampler, point.uv).rgb * tint.rgb * light, 1);\n"
    "}\n";

// ---- Posing ----

static bool same_name(const struct aiString *a, const struct aiString *b) {
    return strcmp(a->data, b->data) == 0;
}

static void from_rows(struct aiMatrix4x4 rows, mat4 out) {
    memcpy(out, &rows, sizeof(mat4));
    glm_mat4_transpose(out);
}

static float progress(double from, double to, double time) {
    return to > from ? glm_clamp_zo((float)((time - from) / (to - from))) : 0;
}

static void vector_at(const struct aiVectorKey *key, unsigned count, double time, vec3 out) {
    for (; count > 2 && key[1].mTime <= time; count--) key++;
    struct aiVector3D a = key->mValue, b = key[count > 1].mValue;
    glm_vec3_lerp((vec3){a.x, a.y, a.z}, (vec3){b.x, b.y, b.z},
                  progress(key->mTime, key[count > 1].mTime, time), out);
}

static void rotation_at(const struct aiQuatKey *key, unsigned count, double time, versor out) {
    for (; count > 2 && key[1].mTime <= time; count--) key++;
    struct aiQuaternion a = key->mValue, b = key[count > 1].mValue;
    glm_quat_nlerp((versor){a.x, a.y, a.z, a.w}, (versor){b.x, b.y, b.z, b.w},
                   progress(key->mTime, key[count > 1].mTime, time), out);
}

// `clip` may be NULL, for the pose at rest.
static void node_to_world(const Node *node, const struct aiAnimation *clip, double time, mat4 out) {
    from_rows(node->mTransformation, out);
    for (unsigned i = 0; clip && i < clip->mNumChannels; i++) {
        const struct aiNodeAnim *channel = clip->mChannels[i];
        if (!same_name(&channel->mNodeName, &node->mName)) continue;
        vec3 position, scale;
        versor rotation;
        vector_at(channel->mPositionKeys, channel->mNumPositionKeys, time, position);
        rotation_at(channel->mRotationKeys, channel->mNumRotationKeys, time, rotation);
        vector_at(channel->mScalingKeys, channel->mNumScalingKeys, time, scale);
        glm_translate_make(out, position);
        glm_quat_rotate(out, rotation, out);
        glm_scale(out, scale);
    }
    if (!node->mParent) return;
    mat4 parent;
    node_to_world(node->mParent, clip, time, parent);
    glm_mat4_mul(parent, out, out);
}

// The joint matrices, to tl_free.
static mat4 *pose(const Part *part, const struct aiAnimation *clip, double time) {
    unsigned bones = part->source->mNumBones;
    mat4 *joints = tl_alloc_zeroed(bones + 1, sizeof *joints);
    if (!joints) return NULL;
    for (unsigned i = 0; i < bones; i++) {
        const struct aiBone *bone = part->source->mBones[i];
        mat4 mesh_to_bone;
        from_rows(bone->mOffsetMatrix, mesh_to_bone);
        node_to_world(bone->mNode ? bone->mNode : part->node, clip, time, joints[i]);
        glm_mat4_mul(joints[i], mesh_to_bone, joints[i]);
    }
    node_to_world(part->node, clip, time, joints[bones]);
    return joints;
}

// ---- Loading ----

static void fill_vertices(const struct aiMesh *mesh, Vertex *vertices) {
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        for (unsigned k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
            struct aiVertexWeight weight = mesh->mBones[i]->mWeights[k];
            Vertex *vertex = &vertices[weight.mVertexId];
            int slot = 0;
            while (slot < 4 && vertex->weights[slot] > 0) slot++;
            if (slot == 4) continue;
            vertex->joints[slot] = i;
            vertex->weights[slot] = weight.mWeight;
        }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        memcpy(vertices[i].position, &mesh->mVertices[i], sizeof(vec3));
        memcpy(vertices[i].normal, &mesh->mNormals[i], sizeof(vec3));
        if (mesh->mTextureCoords[0]) memcpy(vertices[i].uv, &mesh->mTextureCoords[0][i], sizeof(vec2));
        if (vertices[i].weights[0] > 0) continue;
        vertices[i].joints[0] = mesh->mNumBones;
        vertices[i].weights[0] = 1;
    }
}

static void grow_bounds(Model *model, Vertex *vertex, mat4 *joints) {
    vec3 at;
    glm_mat4_mulv3(joints[vertex->joints[0]], vertex->position, 1, at);
    glm_vec3_minv(model->bounds[0], at, model->bounds[0]);
    glm_vec3_maxv(model->bounds[1], at, model->bounds[1]);
}

static tl_mesh add_mesh(tl_assets *assets, Model *model, const Part *part) {
    const struct aiMesh *source = part->source;
    Vertex *vertices = tl_alloc_zeroed(source->mNumVertices, sizeof *vertices);
    uint32_t *indices = tl_alloc_zeroed(source->mNumFaces, 3 * sizeof *indices);
    mat4 *at_rest = pose(part, NULL, 0);
    tl_mesh mesh = {0};
    if (vertices && indices && at_rest) {
        fill_vertices(source, vertices);
        for (unsigned i = 0; i < source->mNumVertices; i++) grow_bounds(model, &vertices[i], at_rest);
        for (unsigned i = 0; i < source->mNumFaces * 3; i++)
            indices[i] = source->mFaces[i / 3].mIndices[i % 3];
        mesh = tl_mesh_add(assets, NULL,
                           &(tl_mesh_desc){TL_SLICE_OF(vertices, source->mNumVertices),
                                           TL_SLICE_OF(indices, source->mNumFaces * 3)});
        tl_asset_release_cpu_data(assets, mesh.asset);
    }
    tl_free(vertices);
    tl_free(indices);
    tl_free(at_rest);
    return mesh;
}

// assimp calls the images inside a .glb "*0", "*1" and so on. A material without one gets white.
static tl_texture image_of(tl_assets *assets, const struct aiScene *file, const struct aiMaterial *material) {
    static const uint8_t WHITE[] = {255, 255, 255, 255};
    struct aiString name = {0};
    aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, NULL, NULL, NULL, NULL, NULL);
    tl_texture known = tl_asset_find(assets, tl_texture, name.data);
    if (known.asset.id) return known;

    tl_texture_desc desc = {.width = 1, .height = 1, .data = TL_BYTES(WHITE)};
    unsigned long index = name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) : file->mNumTextures;
    if (index < file->mNumTextures && file->mTextures[index]->mHeight == 0)
        desc = (tl_texture_desc){.image = {file->mTextures[index]->pcData, file->mTextures[index]->mWidth},
                                 .mips = TL_ALL_MIPS};
    return tl_texture_add(assets, name.data, &desc);
}

static void add_parts(tl_world *world, Model *model, const Node *node, tl_material skinned) {
    tl_assets *assets = tl_get_resource(world, tl_assets);
    for (unsigned i = 0; i < node->mNumChildren; i++) add_parts(world, model, node->mChildren[i], skinned);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        Part part = {node, .source = model->file->mMeshes[node->mMeshes[i]]};
        if (part.source->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) continue;
        const struct aiMaterial *material = model->file->mMaterials[part.source->mMaterialIndex];
        struct aiColor4D tint = {1, 1, 1, 1};
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &tint);

        const tl_buffer_desc joints = {"joints", TL_BUFFER_STORAGE,
                                       .size = (part.source->mNumBones + 1) * sizeof(mat4)};
        part.joints = tl_buffer_new(tl_get_resource(world, tl_gpu), &joints);
        part.mesh = add_mesh(assets, model, &part);
        const tl_material_instance_desc look = {
            .material = skinned,
            .bindings = {{"joints", .buffer = part.joints},
                         {"image", .texture = image_of(assets, model->file, material)},
                         {"image_sampler", .sampler = TL_SAMPLER_LINEAR_REPEAT},
                         {"tint", .data = TL_BYTES(tint)}},
        };
        part.look = tl_material_instance_add(assets, NULL, &look);
        tl_spawn(world, TL_VALUE_OF(Part, &part));
    }
}

static bool pick_clip(Model *model, const char *name) {
    char names[512] = "";
    for (model->clip = 0; model->clip < model->file->mNumAnimations; model->clip++) {
        const char *own = model->file->mAnimations[model->clip]->mName.data;
        if (strcmp(own, name) == 0) return true;
        snprintf(names + strlen(names), sizeof names - strlen(names), " \"%.100s\"", own);
    }
    return tl_fail(TL_ERROR_NOT_FOUND, "the model has no clip \"%s\"; it has%s", name,
                   *names ? names : " none");
}

// assimp 5 hands over glTF's STEP and CUBICSPLINE keys as linear ones, with no sign and no tangents, so only
// the file's own JSON can tell.
static bool check_keys(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return tl_fail(TL_ERROR_IO, "cannot read '%s'", path);
    char kind[16];
    bool linear = true;
    for (int c; linear && (c = getc(file)) != EOF;)
        if (c == '"' && fscanf(file, "interpolation\" : \"%15[A-Z]", kind) == 1)
            linear = strcmp(kind, "LINEAR") == 0;
    (void)fclose(file);
    return linear || tl_fail(TL_ERROR_UNSUPPORTED,
                             "cannot play '%s': it has %s keys; export it with LINEAR keys only", path, kind);
}

static bool open_model(Model *model, const tl_args *args) {
    if (args->count == 0) return tl_fail(TL_ERROR_USAGE, "name a model: skinning MODEL.glb [CLIP]");
    model->file = aiImportFile(
        args->values[0], aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GenNormals |
                             aiProcess_FlipUVs | aiProcess_LimitBoneWeights | aiProcess_PopulateArmatureData);
    if (!model->file)
        return tl_fail(TL_ERROR_FORMAT, "cannot load '%s': %s", args->values[0], aiGetErrorString());
    if (model->file->mNumAnimations && !check_keys(args->values[0])) return false;
    glm_aabb_invalidate(model->bounds);
    return args->count == 1 || pick_clip(model, args->values[1]);
}

// ---- Systems ----

TL_SYSTEM(load, write(tl_app, app), read(tl_args, args), write(Model, model)) {
    if (!open_model(model, args)) tl_app_fail(app);
}

TL_SYSTEM(setup, world(world)) {
    Model *model = tl_get_resource(world, Model);
    const tl_material_desc skinned = {.wgsl = SHADER, .draw_data = "camera"};
    add_parts(world, model, model->file->mRootNode,
              tl_material_add(tl_get_resource(world, tl_assets), "skinned", &skinned));
}

TL_SYSTEM(next_clip, read(tl_input, input), write(Model, model)) {
    if (tl_input_pressed(input, TL_KEY_SPACE) && ++model->clip >= model->file->mNumAnimations)
        model->clip = 0;
}

TL_SYSTEM(animate, write(tl_gpu, gpu), read(tl_time, time), read(Model, model), each(Parts, row)) {
    const struct aiAnimation *clip =
        model->file->mNumAnimations ? model->file->mAnimations[model->clip] : NULL;
    double ticks =
        clip && clip->mDuration > 0 ? fmod(time->elapsed * clip->mTicksPerSecond, clip->mDuration) : 0;
    mat4 *joints = pose(row.part, clip, ticks);
    if (joints)
        tl_buffer_write(gpu, row.part->joints, 0, TL_BYTES_OF(joints, row.part->source->mNumBones + 1));
    tl_free(joints);
}

TL_SYSTEM(draw, write(tl_frame, frame), write(Model, model), query(Parts, parts)) {
    float radius = glm_aabb_radius(model->bounds);
    vec3 centre, eye;
    mat4 view, camera;
    glm_aabb_center(model->bounds, centre);
    glm_vec3_add(centre, (vec3){2.2f * radius, 0.6f * radius, 1.4f * radius}, eye);
    glm_lookat(eye, centre, GLM_YUP, view);
    glm_perspective_rh_zo(glm_rad(40), (float)tl_frame_width(frame) / (float)tl_frame_height(frame),
                          radius / 10, radius * 10, camera);
    glm_mat4_mul(camera, view, camera);

    const tl_pass_desc targets = {
        .colors[0].clear = tl_rgb(0x1C2433), .depth.format = TL_FORMAT_DEPTH24, .samples = 4};
    tl_pass *pass = tl_pass_begin(frame, &targets);
    TL_FOR(Parts, row, parts) {
        tl_pass_use(pass, row.part->look);
        tl_pass_set_draw_data(pass, TL_BYTES(camera));
        tl_pass_draw_mesh(pass, row.part->mesh, 1);
    }
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv, .usage = "MODEL.glb [CLIP]"});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Skinning"});
    tl_insert_resource(app, Model, .file = NULL);
    tl_add_system(app, TL_STARTUP, load);
    tl_add_system(app, TL_READY, setup);
    tl_add_system(app, TL_UPDATE, next_clip);
    tl_add_system(app, TL_UPDATE, animate);
    tl_add_system(app, TL_RENDER, draw);
    return tl_app_run(app);
}
