package org.veilsearch.service.internal.access;

import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.PathParameter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.core.MethodParameter;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.web.HeapBudget;

/** Gives a route that declares them its {@link Caller}, its heap account and the collection that its path names. */
@Component
record RouteArguments(CollectionTable collections)
        implements HandlerMethodArgumentResolver, WebMvcConfigurer, OperationCustomizer {
    private static final List<Class<?>> TYPES = List.of(StoredCollection.class, Caller.class, HeapBudget.Account.class);

    static {
        TYPES.forEach(SpringDocUtils.getConfig()::addRequestWrapperToIgnore);
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return TYPES.contains(parameter.getParameterType());
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer view,
            NativeWebRequest given,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = (HttpServletRequest) given.getNativeRequest();
        Class<?> type = parameter.getParameterType();
        return type == StoredCollection.class ? collectionOf(request) : request.getAttribute(type.getName());
    }

    /** Tells OpenAPI of the name in the path, which it cannot see behind the collection. */
    @Override
    public Operation customize(Operation operation, HandlerMethod route) {
        return List.of(route.getMethod().getParameterTypes()).contains(StoredCollection.class)
                ? operation.addParametersItem(new PathParameter().name("name").schema(new StringSchema()))
                : operation;
    }

    private StoredCollection collectionOf(HttpServletRequest request) {
        Map<?, ?> path = (Map<?, ?>) request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
        StoredCollection collection = collections.require(String.valueOf(path.get("name")));
        String expected = request.getHeader(Messages.COLLECTION_ID_HEADER);
        if ((expected != null && !expected.equals(collection.id().hex()))
                || !AdmissionFilter.callerOf(request).reaches(collection)) {
            throw new ServiceException(
                    ErrorCode.UNKNOWN_COLLECTION,
                    "The collection '" + collection.name() + "' was dropped, and another has its name; open it again");
        }
        return collection;
    }
}
